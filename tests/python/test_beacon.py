"""Ethereum's beacon chain through the module."""

import json

import pytest
from support import VECTORS, blocks, shell, vectors

import pairslice

BEACON = VECTORS / "beacon"
ROOT = "0x39ff9ed4e0331740ff3037984799b6cedd7c5795b35ec0a3df43f2611a032740"


@pytest.fixture(scope="module")
def engine():
    return pairslice.Engine(devices=["cpu"], cache=False)


@pytest.fixture(scope="module")
def context(engine):
    return engine.load_beacon_context(
        keys=BEACON / "keys.txt",
        committees=BEACON / "committees.json",
        sync_committees=[BEACON / "sync-committees.jsonl", BEACON / "sync-keys.json.gz"],
    )


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("blocks", {"network": "mainnet"}),
        ("messages", {"network": "mainnet"}),
        ("only-proposer", {"network": "mainnet", "only": ["proposer", "randao"]}),
        ("exits-in-capella", {"network": "mainnet", "at_epoch": 194053}),
        ("devnet", {"config": BEACON / "devnet.yaml", "genesis_validators_root": ROOT}),
    ],
)
def test_vectors(engine, context, name, options):
    records = vectors(f"beacon/{name}.jsonl")
    forms = [
        (record, json.dumps(record), json.dumps({"data": record}).encode())[i % 3]
        for i, record in enumerate(records)
    ]
    for record, result in zip(records, engine.beacon(forms, context=context, **options), strict=True):
        for key, value in record["expect"].items():
            assert str(getattr(result, key)) == str(value), record["id"]


def test_mistakes_raise(engine):
    record = vectors("beacon/messages.jsonl")[0]
    assert engine.beacon([record], network="mainnet")[0].reason == pairslice.Reason.MISSING_CONTEXT
    for records, options in ((record, {}), ([1], {}), ([record], {"context": "keys.txt"})):
        with pytest.raises(TypeError):
            engine.beacon(records, network="mainnet", **options)
    for options in (
        {},
        {"network": "x"},
        {"network": "hoodi", "only": []},
        {"config": BEACON / "devnet.yaml"},
    ):
        with pytest.raises(pairslice.UsageError):
            engine.beacon([record], **options)
    with pytest.raises(OSError, match="absent"):
        engine.load_beacon_context(keys="absent")


def test_the_manuals_sample():
    assert shell(blocks("ethereum.md", "sh")[1]).count('"valid"') == 20
