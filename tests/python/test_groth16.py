"""Groth16's options and interfaces, and its verdicts against py_ecc's."""

import csv
import json
import random
from pathlib import Path

import pyarrow as pa
import pytest
from py_ecc import optimized_bls12_381, optimized_bn128
from support import VECTORS, blocks, cli, sample, shell, vectors

import pairslice

KEY = VECTORS / "groth16/bn254/key.json"
RECORDS = {record["id"]: record for record in vectors("groth16/bn254/proofs.jsonl")}


@pytest.fixture(scope="module")
def engine():
    return pairslice.Engine(devices=["cpu"])


def statuses(done):
    return [json.loads(line)["status"] for line in done.stdout.splitlines()]


@pytest.mark.parametrize(("name", "curve"), [("bn128", optimized_bn128), ("bls12381", optimized_bls12_381)])
@pytest.mark.parametrize("count", [0, 3])
def test_verdicts_are_py_eccs(engine, name, curve, count):
    """The trapdoor tells each verdict, and py_ecc's pairings confirm one of either kind."""
    chance, r = random.Random(16 + count), curve.curve_order

    def g1(k):
        return curve.multiply(curve.G1, k % r)

    def g2(k):
        return curve.multiply(curve.G2, k % r)

    def written(point):
        xy = curve.normalize(point)
        if isinstance(xy[0], curve.FQ):
            return [*(str(n.n) for n in xy), "1"]
        return [*([str(int(n)) for n in part.coeffs] for part in xy), ["1", "0"]]

    def fold(inputs):
        return sum(x * k for x, k in zip([1, *inputs], ic, strict=True))

    def holds(a, b, c, inputs):
        product = curve.FQ12.one()
        for p, q in ((-a, b), (alpha, beta), (fold(inputs), gamma), (c, delta)):
            product *= curve.pairing(g2(q), g1(p), final_exponentiate=False)
        return curve.final_exponentiate(product) == curve.FQ12.one()

    alpha, beta, gamma, delta, *ic = (chance.randrange(1, r) for _ in range(5 + count))
    key = {"curve": name, "vk_alpha_1": written(g1(alpha)), "IC": [written(g1(k)) for k in ic]}
    key |= {
        f"vk_{part}_2": written(g2(k)) for part, k in (("beta", beta), ("gamma", gamma), ("delta", delta))
    }
    cases = []
    for i in range(12):
        a, b = chance.randrange(1, r), chance.getrandbits(32)
        inputs = [chance.choice([0, r - 1, chance.randrange(r)]) for _ in range(count)]
        case = [a, b, (a * b - alpha * beta - fold(inputs) * gamma) * pow(delta, -1, r), inputs]
        if i % 3 == 1:
            case[i // 3 % 3] += 1
        if i % 3 == 2 and count:
            inputs[-1] = (inputs[-1] + 1) % r
        cases.append(case)
    expected = [i % 3 == 0 or (i % 3 == 2 and not count) for i in range(12)]
    if count:
        assert [holds(*case) for case in cases[2:4]] == expected[2:4]
    proofs = [
        {"pi_a": written(g1(a)), "pi_b": written(g2(b)), "pi_c": written(g1(c))} for a, b, c, _ in cases
    ]
    loaded = engine.load_groth16_key(key)
    for exact, repeats in ((True, 1), (False, 1), (False, 30)):
        results = engine.groth16(
            proofs * repeats, [case[3] for case in cases] * repeats, key=loaded, exact=exact
        )
        assert results.passed.tolist() == expected * repeats
        assert not results.reason.any()


def test_python_takes_every_form(engine):
    key = engine.load_groth16_key(KEY)
    records = [record for record in RECORDS.values() if "proof" in record and "inputs" in record]
    results = engine.groth16([r["proof"] for r in records], [r["inputs"] for r in records], key=key)
    assert [str(result.status) for result in results] == [r["expect"]["status"] for r in records]

    good = RECORDS["good-bytes"]
    proof, inputs = bytes.fromhex(good["proof"].removeprefix("0x")), [int(str(x), 0) for x in good["inputs"]]
    results = engine.groth16([proof, proof, b""], [inputs, [float(x) for x in inputs], inputs], key=key)
    assert [str(result.reason) for result in results] == ["none", "bad-record", "bad-length"]
    table = pa.table({"proof": [proof, None], "publicSignals": [list(map(str, inputs))] * 2})
    assert engine.groth16(*table.columns, key=key).passed.tolist() == [True, False]
    for given in (key, KEY, json.loads(KEY.read_text())):
        assert pa.table(engine.run_table("groth16", table, key=given))["passed"].to_pylist() == [True, False]
    shared = engine.run_table("groth16", table.select(["proof"]), key=key, public=inputs)
    assert pa.table(shared)["passed"].to_pylist() == [True, False]

    packed = engine.load_groth16_key(
        KEY.with_name("key-gnark.bin").read_bytes(), curve="bn254", encoding="gnark"
    )
    first = vectors("groth16/bn254/proofs-gnark.jsonl")[0]
    assert engine.groth16([first["proof"]], [first["inputs"]], key=packed)[0]


def test_mistakes_in_python(engine):
    forgeable = KEY.parent / "bad-keys/delta-equals-gamma.json"
    with pytest.raises(OSError, match="forgeable"):
        engine.load_groth16_key(forgeable)
    with pytest.warns(RuntimeWarning, match="forgeable"):
        key = engine.load_groth16_key(forgeable, allow_forgeable_key=True)
    with pytest.raises(TypeError, match="load_groth16_key"):
        engine.groth16([], [], key=KEY)
    with pytest.raises(TypeError, match="sequence"):
        engine.groth16(RECORDS["good"]["proof"], [[]], key=key)
    with pytest.raises(TypeError, match=r"inputs\[0\]"):
        engine.groth16([b""], [7], key=key)


def test_the_manual_runs_on_snarkjs_files():
    good = RECORDS["good"]
    Path("verification_key.json").write_text(KEY.read_text())
    Path("proof.json").write_text(json.dumps(good["proof"], indent=1))
    Path("public.json").write_text(json.dumps(good["inputs"], indent=1))
    assert all('"valid"' in shell(script) for script in blocks("groth16.md", "sh"))
    exec(blocks("groth16.md", "python")[0], {})

    Path("own").write_text(json.dumps(good))
    done = cli("groth16", "--key", KEY, "--public", "public.json", "own")
    assert (done.returncode, json.loads(done.stdout)["reason"]) == (1, "bad-record")
    Path("public.json").write_text(json.dumps(good["inputs"][::-1]))
    assert statuses(cli("groth16", "--key", KEY, "--public", "public.json", "proof.json")) == ["invalid"]


def test_a_forgeable_key_is_refused_unless_allowed():
    command = (
        "groth16",
        "--key",
        KEY.parent / "bad-keys/delta-is-generator.json",
        KEY.with_name("proofs.jsonl"),
    )
    refused, allowed = cli(*command), cli(*command, "--allow-forgeable-key")
    assert (refused.returncode, refused.stdout) == (2, "") and "delta" in refused.stderr
    assert allowed.returncode == 1 and "warning" in allowed.stderr


def test_csv_cells_hold_json_or_hex():
    names = "good", "good-solidity-words", "good-bytes", "wrong-input"
    with open("in.csv", "w", newline="") as file:
        rows = [
            [v if isinstance(v, str) else json.dumps(v) for v in (r["proof"], r["inputs"])]
            for r in map(RECORDS.get, names)
        ]
        csv.writer(file).writerows([["proof", "inputs"], *rows])
    assert statuses(cli("groth16", "--key", KEY, "in.csv")) == ["valid"] * 3 + ["invalid"]


def test_hints_name_common_mistakes():
    prefixed = RECORDS["good-bytes"] | {
        "proof": "c101b42b" + RECORDS["good-bytes"]["proof"].removeprefix("0x")
    }
    done = cli("groth16", "--key", KEY, input=json.dumps([RECORDS["b-parts-swapped"], prefixed]))
    swapped, long = (json.loads(line)["detail"] for line in done.stdout.splitlines())
    assert "swapped" in swapped and "last 256 bytes" in long


@pytest.mark.parametrize(("curve", "inputs", "count"), [("bn254", 600, 40), ("bls12-381", 1, 300)])
def test_samples_give_what_they_expect(curve, inputs, count):
    shape = "--curve", curve, "--inputs", inputs, "--invalid", 0.05, "--key-output", "key"
    lines = sample("in", "groth16", count, *shape).read_text().splitlines()
    expected = [json.loads(line)["expect"]["status"] for line in lines]
    assert expected.count("invalid") == count // 20
    assert statuses(cli("groth16", "--key", "key", "in")) == expected
    assert statuses(cli("groth16", "--key", "key", "--shard", "2/3", "in")) == expected[1::3]
    sample("in.csv", "groth16", count, *shape, "--format", "csv")
    assert statuses(cli("groth16", "--key", "key", "in.csv")) == expected
