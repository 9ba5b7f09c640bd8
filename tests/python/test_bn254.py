"""BN254 against py_ecc, on seeded inputs."""

import json
import random

import pytest
from bn254_reference import P, R, encode, gt, hash_to_g1, keccak256
from py_ecc.optimized_bn128 import FQ2, G1, G2, Z1, Z2, add, b2, is_inf, is_on_curve, multiply, neg
from support import cli

import pairslice
from pairslice import Status

FORMS = [("ethereum", False), ("gnark", False), ("gnark", True), ("arkworks", False), ("arkworks", True)]
BACKENDS = sorted(
    device["backend"]
    for device in json.loads(cli("devices", "--json").stdout)["devices"]
    if device["device"] == "cpu" and device["usable"] and "bn254" in device["curves"]
)


@pytest.fixture(scope="module", params=BACKENDS)
def engine(request):
    return pairslice.Engine(request.param)


@pytest.fixture(scope="module")
def pairs():
    draw = random.Random(19)
    finite = [(multiply(G1, draw.randrange(R)), multiply(G2, draw.randrange(R))) for _ in range(4)]
    return [(p, q, gt(p, q)) for p, q in [*finite, (Z1, G2), (G1, Z2)]]


@pytest.fixture(scope="module")
def strangers():
    """Points of the twist outside G2: any, those of order 10069, and those with a part of that order."""
    draw = random.Random(254)
    points = []
    while len(points) < 9:
        x = FQ2([draw.randrange(P), draw.randrange(P)])
        a = x**3 + b2
        y = a ** ((P + 1) // 4) * (a ** ((P - 1) // 2) + FQ2.one()) ** ((P - 1) // 2)
        if is_on_curve(point := (x, y, FQ2.one()), b2):
            small = multiply(point, R * (2 * P - R) // 10069)
            assert not is_inf(small)
            points += [point, small, add(small, multiply(G2, draw.randrange(R)))]
    return points


def statuses(results):
    return [Status(status) for status in results.status]


@pytest.mark.parametrize("form", FORMS)
def test_pairings(engine, pairs, form):
    p, q = ([encode(pair[side], *form) for pair in pairs] for side in (0, 1))
    results = engine.pair(p, q, curve="bn254", encoding=form[0])
    assert [bytes(row) for row in results.values["gt"]] == [pair[2] for pair in pairs]


@pytest.mark.parametrize("form", FORMS)
def test_points_outside_g2(engine, strangers, form):
    q = [encode(point, *form) for point in [*strangers, G2]]
    results = engine.pair([encode(G1, *form)] * len(q), q, curve="bn254", encoding=form[0])
    assert [str(result.reason) for result in results][:-1] == ["not-in-subgroup"] * len(strangers)
    assert statuses(results)[-1] == Status.OK


def test_eip197(engine):
    draw = random.Random(197)
    inputs, expected = [b"", bytes(192), bytes(191)], [Status.VALID, Status.VALID, Status.MALFORMED]
    for count in range(1, 8):
        factors = [(draw.getrandbits(32), draw.getrandbits(32)) for _ in range(count)]
        data = b"".join(encode(multiply(G1, a)) + encode(multiply(G2, b)) for a, b in factors)
        for error in (0, 1):
            total = neg(multiply(G1, sum(a * b for a, b in factors) + error))
            inputs.append(data + encode(total) + encode(G2))
            expected.append(Status.INVALID if error else Status.VALID)
    assert statuses(engine.check_eip197(inputs)) == expected


def test_hashes(engine):
    """The lengths put Keccak's padding at every place of a block."""
    draw = random.Random(9380)
    messages = [draw.randbytes(length) for length in range(140)]
    points = engine.hash(messages, curve="bn254").values["point"]
    assert [bytes(row) for row in points] == [encode(hash_to_g1(message)) for message in messages]


@pytest.mark.parametrize("encoding", ["ethereum", "gnark", "arkworks"])
def test_signatures(engine, encoding):
    secrets = [1, 2, R - 1, random.Random(encoding).randrange(R)]
    options = {"curve": "bn254", "encoding": encoding}
    signed = engine.sign([s.to_bytes(32, "big") for s in secrets], [b"abc"] * 4, **options).values
    for name, base in (("pubkey", G2), ("signature", hash_to_g1(b"abc"))):
        wanted = [encode(multiply(base, s), encoding, encoding != "ethereum") for s in secrets]
        assert [bytes(row) for row in signed[name]] == wanted
    results = engine.verify(
        signed["pubkey"], [b"abc", b"abd", b"abc", b"abc"], signed["signature"], **options
    )
    assert statuses(results) == [Status.VALID, Status.INVALID, Status.VALID, Status.VALID]


def test_beacons(engine):
    secret, rounds = 0x1234567, list(range(1, 41))
    chain = {"public_key": encode(multiply(G2, secret)).hex(), "schemeID": "bls-bn254-unchained-on-g1"}
    signatures = [encode(multiply(hash_to_g1(keccak256(n.to_bytes(8, "big"))), secret)) for n in rounds]
    signatures[17] = signatures[16]
    expected = [Status.INVALID if n == 18 else Status.VALID for n in rounds]
    assert statuses(engine.drand(rounds, signatures, chain=chain)) == expected
