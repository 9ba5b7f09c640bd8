"""Every form of argument reads the same, and a wrong one raises."""

import numpy as np
import pytest

import pairslice

ENGINE = pairslice.Engine()
MESSAGES = np.arange(24, dtype=np.uint8).reshape(3, 8) % 8 * np.array([[1], [0], [3]], np.uint8)
KEYS, SIGNATURES = np.zeros((3, 48), np.uint8), np.zeros((3, 96), np.uint8)


def points(messages):
    return ENGINE.hash(messages, scheme="ethereum").values["point"].tolist()


@pytest.mark.parametrize(
    "form",
    [
        MESSAGES,
        np.asfortranarray(MESSAGES),
        np.repeat(MESSAGES, 2, axis=1)[:, ::2],
        MESSAGES[::-1].copy()[::-1],
        MESSAGES.view("V8").reshape(3),
        list(MESSAGES.view("V8").reshape(3)),
        list(MESSAGES),
        np.array([row.tobytes() for row in MESSAGES], object),
        tuple(bytearray(row) for row in MESSAGES),
        [memoryview(row) for row in MESSAGES],
        (row.tobytes() for row in MESSAGES),
    ],
)
def test_forms(form):
    assert points(form) == points([row.tobytes() for row in MESSAGES])


def test_a_read_only_map_and_empty_rows():
    MESSAGES.tofile("messages")
    assert points(np.memmap("messages", np.uint8, "r", shape=(3, 8))) == points(MESSAGES)
    assert points(np.zeros((2, 0), np.uint8)) == points([b"", b""])


def test_lists_as_one_array():
    infinity = np.zeros((2, 3, 1), np.uint8)
    assert ENGINE.check(infinity, infinity, curve="ss2-1223").passed.tolist() == [True, True]
    assert not ENGINE.check(infinity[:, :0], [[], []], curve="ss2-1223").passed.any()


@pytest.mark.parametrize(
    "pubkeys, error, words",
    [
        (bytes(48), TypeError, "pubkeys must be a sequence of bytes, not bytes; put a single one in a list"),
        ("abc", TypeError, "not str"),
        (None, TypeError, "not NoneType"),
        ({b"a", b"b", b"c"}, TypeError, "not set"),
        ([b"", "00", b""], TypeError, r"pubkeys\[1\] must be bytes, not str; use bytes.fromhex"),
        ([b"", b"", 48], TypeError, r"pubkeys\[2\] must be bytes, not int"),
        ([np.zeros(6)] * 3, TypeError, "an array of float64"),
        (KEYS.astype(np.int64), TypeError, "dtype uint8, not int64"),
        (KEYS.view("S48").reshape(3), TypeError, "trailing zero bytes"),
        (list(KEYS.view("S48").reshape(3)), TypeError, r"pubkeys\[0\] .* trailing zero bytes"),
        (np.ma.array(KEYS), TypeError, "masked"),
        (list(np.ma.array(KEYS, mask=True)), TypeError, r"pubkeys\[0\] must not be a masked"),
        (KEYS[0], ValueError, r"shape \(records, bytes\), not \(48,\)"),
        (KEYS[None], ValueError, r"not \(1, 3, 48\)"),
        (KEYS[:, :47], ValueError, "pubkeys has rows of 47 bytes"),
        (KEYS[:2], ValueError, "pubkeys has 2, messages has 3, signatures has 3"),
    ],
)
def test_wrong_columns(pubkeys, error, words):
    with pytest.raises(error, match=words):
        ENGINE.verify(pubkeys, MESSAGES, SIGNATURES, scheme="ethereum")


def by_index(indices):
    table = ENGINE.load_keys(KEYS, scheme="ethereum")
    ENGINE.fast_aggregate_verify([indices], [b""], [b""], scheme="ethereum", keys=table)


@pytest.mark.parametrize(
    "action, error, words",
    [
        (lambda: ENGINE.hash([]), pairslice.UsageError, "give a curve or a scheme"),
        (lambda: ENGINE.hash([], curve="bn255"), ValueError, "bn255"),
        (lambda: ENGINE.hash([], curve=381), TypeError, "curve must be a str"),
        (lambda: ENGINE.hash([], curve="ss2-1223", scheme="chia"), pairslice.UsageError, "bls12-381"),
        (lambda: ENGINE.hash([], scheme="chia", dst=b""), pairslice.UsageError, "must not be empty"),
        (lambda: ENGINE.check([[b""]], [[]], curve="bls12-381"), ValueError, r"p\[0\] has 1 points, but q"),
        (lambda: ENGINE.check([b""], [b""], curve="bls12-381"), TypeError, r"p\[0\] must be a sequence"),
        (lambda: ENGINE.check(KEYS, KEYS, curve="bls12-381"), ValueError, "records, elements, bytes"),
        (lambda: ENGINE.check_eip2537(KEYS), ValueError, "384 for each pair"),
        (lambda: ENGINE.drand([1.0], [b""], chain="quicknet"), TypeError, "whole number, not float"),
        (lambda: ENGINE.drand(np.array([-1]), [b""], chain="quicknet"), ValueError, "not -1"),
        (lambda: ENGINE.drand([], [], chain="other"), pairslice.UsageError, "quicknet"),
        (lambda: ENGINE.deposits([], [], [], [], network=b"\0"), ValueError, "4 bytes"),
        (lambda: by_index([2**32]), ValueError, "from 0 to 4294967295"),
        (lambda: by_index(np.array([True])), TypeError, "whole number"),
        (lambda: by_index(b"\0"), TypeError, "whole numbers"),
        (lambda: ENGINE.keygen(-1, scheme="chia"), ValueError, "count"),
        (lambda: pairslice.Engine(threads=0), ValueError, "threads must be from 1"),
        (lambda: pairslice.Engine(devices="cpu"), TypeError, "in a list"),
        (lambda: pairslice.Engine("sse9"), pairslice.UsageError, "sse9"),
        (lambda: pairslice.Engine("cuda"), pairslice.BackendError, "cuda"),
    ],
)
def test_wrong_calls(action, error, words):
    with pytest.raises(error, match=words):
        action()
