"""KZG's options and interfaces, and its verdicts against c-kzg's."""

import gzip
import json
import random
from pathlib import Path

import ckzg
import pyarrow as pa
import pytest
from py_ecc.bls.g2_primitives import G2_to_signature
from py_ecc.optimized_bls12_381 import G2, multiply
from py_ecc.optimized_bls12_381 import curve_order as R  # noqa: N812
from support import ROOT, VECTORS, blocks, cli, sample, shell, vectors

import pairslice

SETUP = ROOT / "build/ckzg/trusted_setup.txt"


@pytest.fixture(scope="module")
def engine():
    return pairslice.Engine(devices=["cpu"])


@pytest.fixture(scope="module")
def peer():
    return ckzg.load_trusted_setup(str(SETUP), 0)


@pytest.fixture(scope="module")
def blobs(peer):
    chance = random.Random(4844)
    made = []
    for _ in range(2):
        blob = b"".join(word(chance.choice([0, R - 1, chance.randrange(R)])) for _ in range(4096))
        commitment = ckzg.blob_to_kzg_commitment(blob, peer)
        proof = ckzg.compute_blob_kzg_proof(blob, commitment, peer)
        made.append({"blob": blob, "commitment": commitment, "proof": proof})
    return made


def word(n):
    return n.to_bytes(32, "big")


def dumps(value):
    return json.dumps(value, default=lambda raw: "0x" + raw.hex())


def results_of(*arguments, records):
    return [json.loads(line) for line in cli("kzg", *arguments, input=dumps(records)).stdout.splitlines()]


def peers_verdict(record, peer):
    try:
        if "blob" in record:
            holds = ckzg.verify_blob_kzg_proof(*record.values(), peer)
        elif "cell" in record:
            holds = ckzg.verify_cell_kzg_proof_batch(*([value] for value in record.values()), peer)
        else:
            holds = ckzg.verify_kzg_proof(*record.values(), peer)
    except RuntimeError:
        return "malformed"
    return "valid" if holds else "invalid"


def test_verdicts_are_ckzgs(engine, peer, blobs):
    chance = random.Random(7594)
    points, cells = [], []
    for one in blobs:
        for z in (word(1), word(chance.randrange(R))):
            proof, y = ckzg.compute_kzg_proof(one["blob"], z, peer)
            points.append({"commitment": one["commitment"], "z": z, "y": y, "proof": proof})
        for k, (cell, proof) in enumerate(
            zip(*ckzg.compute_cells_and_kzg_proofs(one["blob"], peer), strict=True)
        ):
            cells.append({"commitment": one["commitment"], "cell_index": k, "cell": cell, "proof": proof})
    records = []
    for kind in chance.choices([points, cells, blobs], [4, 4, 1], k=300):
        record = dict(chance.choice(kind))
        field, harm = chance.choice(list(record)), chance.randrange(4)
        if harm == 0:
            record[field] = chance.choice(kind)[field]
        elif harm == 1 and field != "cell_index":
            flipped = bytearray(record[field])
            flipped[chance.choice([0, chance.randrange(len(flipped))])] ^= 1 << chance.randrange(8)
            record[field] = bytes(flipped)
        records.append(record)
    expected = [peers_verdict(record, peer) for record in records]
    assert set(expected) == {"valid", "invalid", "malformed"}
    for exact in (False, True):
        assert [str(result.status) for result in engine.kzg(records, exact=exact)] == expected


@pytest.mark.parametrize("form", ["point", "blob", "cell"])
def test_samples_are_distinct_and_valid_for_ckzg(peer, form):
    records = [json.loads(line) for line in sample("in", "kzg", 5, "--form", form).read_text().splitlines()]
    assert len({record["proof"] for record in records}) == 5
    for record in records:
        del record["id"], record["expect"]
        raw = {
            name: bytes.fromhex(value) if isinstance(value, str) else value for name, value in record.items()
        }
        assert peers_verdict(raw, peer) == "valid" and raw["proof"][0] != 0xC0


def test_recompute_needs_no_proofs(engine, blobs):
    def changed(one, by):
        return one | {"blob": word((int.from_bytes(one["blob"][:32], "big") + by) % R) + one["blob"][32:]}

    bare = [{"blob": one["blob"], "commitment": one["commitment"]} for one in blobs]
    bundle = {"blobs": [one["blob"] for one in blobs], "commitments": [blobs[0]["commitment"]] * 2}
    zero = {"blob": bytes(131072), "commitment": b"\xc0" + bytes(47), "proof": "ignored"}
    cancelling = [changed(bare[0], 1), changed(bare[1], -1)]
    assert engine.kzg(bare * 9 + cancelling, recompute=True).passed.tolist() == [True] * 18 + [False] * 2
    records = [*bare, zero, bundle, bare[0] | {"versioned_hash": bytes(32)}, vectors("kzg/point.jsonl")[0]]
    for exact in (False, True):
        results = engine.kzg(records, recompute=True, exact=exact)
        assert [str(result.status) for result in results] == ["valid"] * 3 + ["invalid"] * 2 + ["malformed"]
        assert results[3].item == 2
    assert str(engine.kzg(bare)[0].reason) == "missing-field"
    assert engine.kzg(bare, recompute=True, setup=engine.load_kzg_setup(SETUP, recompute=True)).passed.all()
    with pytest.raises(pairslice.UsageError, match="recompute"):
        engine.kzg(bare, recompute=True, setup=engine.load_kzg_setup(SETUP))
    (placeholder,) = results_of(records=[blobs[0] | {"proof": zero["commitment"]}])
    assert placeholder["status"] == "invalid" and "--recompute" in placeholder["detail"]


def test_another_setup(engine, blobs):
    def in_g1(scalars):
        signed = engine.sign([word(k % R) for k in scalars], [b""] * len(scalars), scheme="ethereum")
        return [row.tobytes() for row in signed.values["pubkey"]]

    tau = 1337
    powers = in_g1([tau**i for i in range(64)])
    h, tau_h, last = (bytes(G2_to_signature(multiply(G2, tau**i % R))) for i in (0, 1, 64))
    setup = {"g1_monomial": powers, "g2_monomial": [h, *[tau_h] * 63, last]}
    Path("setup.json").write_text(dumps(setup))
    # The polynomial is X^2, and its quotient by X - 5 is X + 5.
    own = {"commitment": powers[2], "z": word(5), "y": word(25), "proof": in_g1([tau + 5])[0]}
    assert engine.kzg([own, blobs[0]], setup="setup.json").passed.tolist() == [True, False]
    assert engine.kzg([own, blobs[0]], setup=SETUP).passed.tolist() == [False, True]

    words = SETUP.read_text().split()
    swapped = [*words[:2], words[3], words[2], *words[4:]]
    for text, flags, cause in (
        (dumps(setup), ["--recompute"], "g1_lagrange"),
        (dumps(setup | {"g1_monomial": [*powers[:40], powers[41], *powers[41:]]}), [], "powers"),
        (dumps(setup | {"g2_monomial": [h, *[tau_h] * 64]}), [], "powers"),
        (dumps(setup | {"g1_monomial": [*powers[1:], powers[0]]}), [], "generator"),
        (dumps(setup | {"g1_monomial": [powers[0], *[b"\xc0" + bytes(47)] * 63]}), [], "g1_monomial[1]"),
        (dumps(setup | {"g1_monomial": powers[:63]}), [], "64 points"),
        ("\n".join(words[:-4096]), [], "older"),
        ("\n".join(swapped), ["--recompute"], "g1_lagrange"),
    ):
        Path("bad").write_text(text)
        done = cli("kzg", "--setup", "bad", *flags, input=dumps(blobs[0]))
        assert (done.returncode, done.stdout) == (2, "") and cause in done.stderr


def test_replies_of_nodes(blobs):
    sidecars = [
        {"index": str(i), "blob": one["blob"], "kzg_commitment": one["commitment"], "kzg_proof": one["proof"]}
        for i, one in enumerate(blobs)
    ]
    results = results_of(records={"version": "deneb", "data": [*sidecars, 7]})
    assert [(r["status"], r.get("index")) for r in results] == [
        ("valid", "0"),
        ("valid", "1"),
        ("malformed", None),
    ]
    bundle = {f"{name}s": [one[name] for one in blobs] for name in ("blob", "commitment", "proof")}
    reply = {"jsonrpc": "2.0", "id": 1, "result": {"blockValue": "0x1", "blobsBundle": bundle}}
    done = cli("kzg", input=dumps(reply) + '\n{"data":[]}\n')
    assert done.returncode == 0 and "1 valid" in done.stderr and "2 proofs" in done.stderr
    assert cli("kzg", input='{"data":[]}').returncode == 2

    Path("sidecars.json").write_text(dumps({"data": sidecars}))
    assert all('"valid"' in shell(script) for script in blocks("kzg.md", "sh"))
    exec(blocks("kzg.md", "python")[0], {})


def test_tables_and_csv(engine, blobs):
    table = pa.Table.from_pylist([*blobs, blobs[0] | {"proof": None}, blobs[0] | {"blob": blobs[1]["blob"]}])
    verdicts = pa.table(engine.run_table("kzg", table))
    assert verdicts["status"].to_pylist() == ["valid", "valid", "malformed", "invalid"]
    assert verdicts["versioned_hash"][0].as_py() == engine.kzg(blobs)[0].values["versioned_hash"]
    bare = engine.run_table("kzg", table.drop_columns("proof"), recompute=True)
    assert pa.table(bare)["passed"].to_pylist() == [True, True, True, False]

    sample("cells.csv", "kzg", 3, "--form", "cell", "--format", "csv")
    done = cli("kzg", "--format", "csv", "cells.csv")
    assert done.returncode == 0 and done.stdout.splitlines()[0].endswith(",item,index,versioned_hash")


def test_shards_share_out_the_records():
    lines = gzip.decompress((VECTORS / "kzg/blob.jsonl.gz").read_bytes()).decode().splitlines()[:12]
    whole = cli("kzg", input="\n".join(lines)).stdout.splitlines()
    assert cli("kzg", "--shard", "2/5", input="\n".join(lines)).stdout.splitlines() == whole[1::5]
