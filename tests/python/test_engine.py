"""The module's answers, against the vectors."""

import json
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support import VECTORS, blocks, call, cli, deposit, vectors

import pairslice
from pairslice import Status

CURVES = ["bls12-381", "ss2-1223", "ss3-509"]
POP = "bls12-381/verify-min-pk-pop.jsonl"


@pytest.fixture(scope="module")
def engine():
    return pairslice.Engine()


def having(name, *fields):
    records = [r for r in vectors(name) if r.keys() >= set(fields)]
    return [r for r in records if r.get("expect", {}).get("reason") != "bad-hex"]


def column(records, field):
    return [unhex(record[field]) for record in records]


def unhex(value):
    return [bytes.fromhex(one) for one in value] if isinstance(value, list) else bytes.fromhex(value)


def assert_as_promised(records, results):
    assert records
    for record, result in zip(records, results, strict=True):
        got = {"status": str(result.status), "reason": str(result.reason), "field": result.field}
        got |= {"pair": result.pair} | {name: value.hex() for name, value in result.values.items()}
        assert record["expect"].items() <= got.items(), record["id"]
    assert results.passed.tolist() == [r["expect"]["status"] in ("ok", "valid") for r in records]
    assert [bool(result) for result in results] == results.passed.tolist()


@pytest.mark.parametrize("curve", CURVES)
def test_pair(engine, curve):
    records = having(f"{curve}/pair.jsonl", "p", "q")
    results = engine.pair(column(records, "p"), column(records, "q"), curve=curve)
    assert_as_promised(records, results)
    assert not results.values["gt"][~results.passed].any()


@pytest.mark.parametrize("curve", CURVES)
def test_check(engine, curve):
    records = having(f"{curve}/check.jsonl", "pairs")
    p, q = ([column(record["pairs"], name) for record in records] for name in "pq")
    assert_as_promised(records, engine.check(p, q, curve=curve))


@pytest.mark.parametrize(
    "name, options",
    [
        (POP, {"scheme": "ethereum"}),
        (POP, {"curve": "bls12-381", "exact": True}),
        ("bls12-381/verify-min-sig-nul.jsonl", {"scheme": "min-sig-nul"}),
        ("ss2-1223/verify.jsonl", {"curve": "ss2-1223"}),
    ],
)
def test_verify(engine, name, options):
    fields = "pubkey", "message", "signature"
    records = having(name, *fields)
    assert_as_promised(records, engine.verify(*(column(records, field) for field in fields), **options))


@pytest.mark.parametrize(
    "method, field", [("aggregate_verify", "messages"), ("fast_aggregate_verify", "message")]
)
def test_aggregates_by_key_and_by_index(engine, method, field):
    records = having(POP, "pubkeys", field)
    keys, *rest = (column(records, name) for name in ("pubkeys", field, "signature"))
    assert_as_promised(records, getattr(engine, method)(keys, *rest, scheme="ethereum"))

    distinct = [b"bad", *sorted({key for own in keys for key in own})]
    table = engine.load_keys(distinct, scheme="ethereum")
    assert (len(table), table.bad) == (len(distinct), 1)
    indices = [np.array([distinct.index(key) for key in own]) for own in keys]
    assert_as_promised(records, getattr(engine, method)(indices, *rest, scheme="ethereum", keys=table))
    for index in (0, len(table)):
        indices[0][0] = index
        assert (
            getattr(engine, method)(indices, *rest, scheme="ethereum", keys=table).status[0]
            == Status.MALFORMED
        )


def test_hash_sign_and_possession(engine):
    records = having("bls12-381/more/hash-min-pk-pop.jsonl", "message")
    assert_as_promised(records, engine.hash(column(records, "message"), scheme="ethereum"))

    records = having(POP, "secret")
    secrets, messages = column(records, "secret"), column(records, "message")
    signed = engine.sign(secrets, messages, scheme="ethereum")
    assert [result.values["signature"] for result in signed] == column(records, "signature")
    keys, tagged = engine.sign(secrets, messages, scheme="ethereum", dst="TAG").values.values()
    assert engine.verify(keys, messages, tagged, scheme="ethereum", dst=b"TAG").passed.all()
    assert not engine.verify(keys, messages, tagged, scheme="ethereum").passed.any()

    records = vectors("bls12-381/more/possession-min-pk-pop.jsonl")
    proofs = column(records, "signature")
    assert_as_promised(
        records, engine.verify_possession(column(records, "pubkey"), proofs, scheme="ethereum")
    )
    assert (
        engine.prove_possession(column(records[:1], "secret"), scheme="ethereum")[0].values["signature"]
        == proofs[0]
    )


def test_eip2537(engine):
    results = engine.check_eip2537([bytes(384), bytes(383), b"\1" * 384])
    assert [str(result.reason) for result in results] == ["none", "bad-length", "bad-encoding"]
    assert results.passed.tolist() == [True, False, False]


def test_deposits(engine):
    records = vectors("bls12-381/more/deposits.jsonl")
    keys, credentials = column(records, "pubkey"), column(records, "withdrawal_credentials")
    arguments = keys, credentials, [record["amount"] for record in records], column(records, "signature")
    assert np.flatnonzero(engine.deposits(*arguments, network="hoodi").passed).tolist() == [3]
    assert np.flatnonzero(engine.deposits(*arguments, network=b"\0\0\0\x64").passed).tolist() == [4]


def test_drand(engine):
    records = vectors("bls12-381/more/pedersen-bls-chained.jsonl")
    chain = json.loads((VECTORS / "bls12-381/more/pedersen-bls-chained.json").read_text())
    rest = column(records, "signature"), column(records, "previous_signature")
    results = engine.drand(np.arange(1, 5), *rest, chain=chain)
    assert [result.values["randomness"] for result in results] == column(records, "randomness")
    assert not engine.drand([1, 2, 3, 4], *rest, chain="default").passed.any()


def test_no_records(engine):
    assert len(engine.verify([], np.zeros((0, 0), np.uint8), (), scheme="ethereum")) == 0
    assert engine.pair([], [], curve="bls12-381").values["gt"].shape == (0, 576)


def test_results_cannot_pass_by_accident(engine):
    results = engine.verify([b""], [b""], [b""], scheme="ethereum")
    with pytest.raises(TypeError, match="passed.all"):
        bool(results)
    assert not all(results) and not results[-1].status
    assert repr(results) == "<Results: 1 malformed>"
    with pytest.raises(IndexError):
        results[1]


def test_threads_share_an_engine(engine):
    def hashes(seed):
        return (
            engine.hash([b"%d %d" % (seed, i) for i in range(50)], scheme="ethereum")
            .values["point"]
            .tobytes()
        )

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(hashes, range(8))) == [hashes(seed) for seed in range(8)]


def test_ctrl_c_stops_a_call_and_spares_the_engine():
    """The signal comes from a Python thread, which runs only if the call has released the GIL."""
    script = """if True:
        import os, signal, threading, numpy, pairslice
        engine = pairslice.Engine("scalar", threads=1)
        hours_of_work = numpy.zeros((2_000_000, 1), "u1")
        threading.Timer(1, os.kill, (os.getpid(), signal.SIGINT)).start()
        try:
            engine.hash(hours_of_work, curve="ss3-509")
        except KeyboardInterrupt:
            print(engine.hash([b""], curve="bls12-381"))
    """
    done = call(sys.executable, "-c", script)
    assert done.stdout == "<Results: 1 ok>\n", done.stderr


def test_one_key_with_two_withdrawal_credentials(engine):
    records = [json.loads(deposit(7, address)) for address in (1, 1, 2, 1)]
    records.insert(0, records[2] | {"signature": records[0]["signature"]})  # this one is not signed
    keys, credentials, signatures = (
        column(records, f) for f in ("pubkey", "withdrawal_credentials", "signature")
    )
    results = engine.deposits(keys, credentials, [32 * 10**9] * 5, signatures, network="mainnet")
    assert results.passed.tolist() == [False, True, True, False, True]
    assert (results[3].status, results[3].field) == (Status.INVALID, "withdrawal_credentials")
    assert results[3].detail.startswith("record 2 ")


def test_a_list_of_keys_needs_a_named_scheme(engine):
    record = next(r for r in vectors(POP) if r["id"] == "committee")
    arguments = [column([record], field) for field in ("pubkeys", "message", "signature")]
    assert engine.fast_aggregate_verify(*arguments, scheme="ethereum")[0]
    assert engine.fast_aggregate_verify(*arguments, scheme=None)[0].reason == pairslice.Reason.BAD_RECORD


BUSY_THREAD = """if True:
    import atexit, os, signal, threading, time
    atexit.register(lambda: print(engine.hash([b""], curve="bls12-381")))
    import numpy, pairslice
    engine = pairslice.Engine("scalar", threads=1)
    hours_of_work = numpy.zeros((2_000_000, 1), "u1")
    threading.Thread(target=lambda: engine.hash(hours_of_work, curve="bls12-381"), daemon=True).start()
    time.sleep(0.5)
"""


def test_a_script_may_end_during_a_daemon_threads_call():
    """Its own exit handler runs after the module's, and a slow finaliser lets the thread ask for the GIL."""
    slow = "class Slow:\n def __del__(self, sleep=time.sleep): sleep(0.3)\nslow = Slow()"
    done = call(sys.executable, "-c", BUSY_THREAD + slow)
    assert (done.returncode, done.stdout, done.stderr) == (0, "<Results: 1 ok>\n", "")


def test_a_child_that_is_forked_during_a_call_has_a_working_engine():
    fork = "if os.fork(): print(os.wait()[1], flush=True)\nelse: signal.alarm(60)"
    done = call(sys.executable, "-c", BUSY_THREAD + fork)
    assert done.stdout == "<Results: 1 ok>\n0\n<Results: 1 ok>\n", done.stderr


def test_devices_and_version_match_the_command():
    assert cli("--version").stdout == f"pairslice {pairslice.__version__}\n"
    scalar = next(device for device in pairslice.devices() if device.backend == "scalar")
    assert (scalar.lanes, scalar.unavailable) == (dict.fromkeys([*CURVES, "bn254"], 1), "")
    assert pairslice.Engine("scalar").hash([b""], scheme="chia").backends == ["scalar"]


def test_the_manual_runs():
    done = call(
        sys.executable,
        "-c",
        "\n".join(code for code in blocks("python.md", "python") if "parquet" not in code),
    )
    assert done.returncode == 0, done.stderr
