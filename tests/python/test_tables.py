"""Arrow tables and columns, from each library that has them."""

import base64
import decimal
import gc
import json
import signal
import sys

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.json
import pyarrow.parquet
import pytest
from support import blocks, call, cli, deposit, sample, vectors

import pairslice
from pairslice import _tables

FIELDS = ("pubkey", "message", "signature")
VERDICT = ["passed", "status", "reason", "field", "detail"]
ETHEREUM = {"scheme": "ethereum"}


@pytest.fixture(scope="module")
def engine():
    return pairslice.Engine(devices=["cpu"], threads=2, cache=False)


@pytest.fixture(scope="module")
def good(engine):
    """Four valid records, as lists of bytes. Their secrets are 1 to 4."""
    messages = [b"m", b"m", b"m", b""]
    values = engine.sign([n.to_bytes(32, "big") for n in range(1, 5)], messages, **ETHEREUM).values
    keys, signatures = ([bytes(row) for row in values[name]] for name in ("pubkey", "signature"))
    return {"pubkey": keys, "message": messages, "signature": signatures}


def in_hex(columns):
    return {name: [value.hex() for value in values] for name, values in columns.items()}


def letters(results):
    table = pa.table(results)
    statuses = table["status"].to_pylist()
    assert table["passed"].to_pylist() == [status in ("ok", "valid") for status in statuses]
    return "".join(status[0] for status in statuses)


def verify(engine, table, **options):
    return engine.run_table("verify", table, **ETHEREUM, **options)


SOURCES = {
    "pyarrow": pa.table,
    "batch": pa.record_batch,
    "batches": lambda columns: iter(pa.table(columns).to_batches(3)),
    "reader": lambda columns: pa.table(columns).to_reader(1),
    "polars": pl.DataFrame,
    "pandas": pd.DataFrame,
    "duckdb": lambda columns: duckdb.from_arrow(pa.table(columns)),
}
READERS = {
    "pyarrow": lambda results: pa.table(results).to_pylist(),
    "polars": lambda results: pl.DataFrame(results).to_dicts(),
    "duckdb": lambda results: duckdb.sql("select * from results").to_arrow_table().to_pylist(),
}


@pytest.mark.parametrize("spell", [dict, in_hex])
@pytest.mark.parametrize("source", SOURCES)
def test_each_library_s_tables(engine, good, source, spell):
    columns = {name: list(values) for name, values in spell(good).items()}
    columns["message"][1] = None
    columns["signature"][2] = columns["signature"][0]
    table = pa.table(verify(engine, SOURCES[source](columns | {"n": [7, 8, 9, 10]}), keep=["n"]))
    assert table.column_names == ["n", *VERDICT] and not table.schema.field("passed").nullable
    assert [list(row.values()) for row in table.to_pylist()] == [
        [7, True, "valid", None, None, None],
        [8, False, "malformed", "missing-field", "message", None],
        [9, False, "invalid", None, None, None],
        [10, True, "valid", None, None, None],
    ]


@pytest.mark.parametrize("reader", READERS)
def test_each_library_reads_the_results_once(engine, good, reader):
    extra = {"note": ["a", None, "c" * 20, None], "deep": [{"x": [1]}, None, {"x": []}, {"x": None}]}
    table = pa.table(good | extra | {"kind": pa.array(["x", "y", None, "x"]).dictionary_encode()}).slice(1)
    results = verify(engine, table, keep=["note", "deep", "kind"])
    wanted = table.select(["note", "deep", "kind"]).to_pylist()
    del table
    gc.collect()
    rows = READERS[reader](results)
    assert [row["passed"] for row in rows] == [True] * 3
    assert [{name: row[name] for name in wanted[0]} for row in rows] == wanted
    with pytest.raises(OSError, match="read already"):
        pa.table(results)
    with pytest.raises(TypeError, match="ambiguous"):
        bool(results)


@pytest.mark.parametrize(
    "convert",
    [
        lambda keys: pa.array(keys, pa.binary(48)),
        lambda keys: pa.array(keys, pa.large_binary()),
        lambda keys: pa.array(keys, pa.binary_view()),
        lambda keys: pa.array([key and "0x" + key.hex().upper() for key in keys], pa.string_view()),
        lambda keys: pa.array([key and key.hex() for key in keys], pa.large_string()).dictionary_encode(),
        lambda keys: pa.array([key and list(key) for key in keys], pa.list_(pa.uint8())),
    ],
)
def test_layouts_with_offsets_and_nulls(engine, good, convert):
    column = convert([b"x" * 48, *good["pubkey"][:2], None, good["pubkey"][3]]).slice(1)
    assert letters(verify(engine, pa.table(good | {"pubkey": column}))) == "vvmv"
    chunks = pa.chunked_array([column[:0], column[:1], column[1:]])
    messages = pl.Series(in_hex(good)["message"])
    results = engine.verify(chunks, messages, good["signature"], **ETHEREUM)
    assert letters(results) == letters(results) == "vvmv"
    assert (results[2].field, results[2].reason) == ("pubkey", pairslice.Reason.MISSING_FIELD)


def test_pandas_series(engine, good):
    for frame in (pd.DataFrame(good), pd.DataFrame(in_hex(good)), pd.DataFrame(in_hex(good), dtype=object)):
        frame.loc[1, "signature"] = None
        assert letters(engine.verify(*(frame[name] for name in FIELDS), **ETHEREUM)) == "vmvv"


def test_columns_and_encodings(engine, good):
    table = pa.table(
        {
            "pubkey": ["unused"] * 4,
            "signer": [{"key": base64.b64encode(key).decode()} for key in good["pubkey"][:3]] + [None],
            "text": [message.decode() for message in good["message"]],
            "Signature": [signature.hex().encode() for signature in good["signature"]],
        }
    )
    options = {"columns": {"pubkey": "signer.key", "message": "text"}}
    encodings = {"pubkey": "base64", "text": "utf8", "Signature": "hex"}
    assert letters(verify(engine, table, encodings=encodings, **options)) == "vvvm"
    assert pa.table(verify(engine, table, **options))["reason"].to_pylist()[0] == "bad-hex"
    renamed = pa.table(good).rename_columns(["public_key", "message_text", "signature"])
    assert letters(verify(engine, renamed)) == "vvvv"
    assert letters(verify(engine, renamed.drop_columns("message_text"), set={"message": b"m"})) == "vvvi"


@pytest.mark.parametrize(
    ("change", "options", "error", "words"),
    [
        ({"pubkey": [1, 2, 3, 4]}, {}, TypeError, "'pubkey' holds integers, but pubkey takes binary or text"),
        ({"message": [True] * 4}, {}, TypeError, "holds booleans"),
        ({"signature": pa.array([1] * 4, pa.date32())}, {}, TypeError, "holds another type"),
        ({"message": None, "msg": [b""] * 4}, {}, ValueError, "no column gives message; .*signature, msg"),
        ({"PubKey": [b""] * 4}, {}, ValueError, "both give pubkey"),
        ({}, {"columns": {"pubkey": "pk"}}, ValueError, "there is no column 'pk'"),
        ({}, {"columns": {"pk": "pubkey"}}, ValueError, "no field 'pk'"),
        ({}, {"encodings": {"pk": "hex"}}, ValueError, "does not read"),
        ({}, {"encodings": {"pubkey": "base58"}}, ValueError, "unknown encoding"),
        ({}, {"keep": ["id"]}, ValueError, "one column 'id'"),
        ({"passed": [True] * 4}, {"keep": "passed"}, ValueError, "of their own"),
        ({}, {"network": "mainnet"}, ValueError, "no option 'network'"),
        ({}, {"dst": 1.5}, TypeError, "dst cannot be"),
    ],
)
def test_mistakes_are_told_at_once(engine, good, change, options, error, words):
    table = pa.table({name: values for name, values in (good | change).items() if values is not None})
    with pytest.raises(error, match=words):
        verify(engine, table, **options)


def test_the_manual_takes_parquet_to_verdicts(engine):
    records = pyarrow.json.read_json(sample("s", "verify", 40, "--scheme", "ethereum", "--invalid", 0.2))
    pyarrow.parquet.write_table(records, "signatures.parquet", row_group_size=16)
    (code,) = (code for code in blocks("python.md", "python") if "parquet" in code)
    names = {"engine": engine}
    exec(code, names)
    printed = [json.loads(line) for line in cli("verify", "--scheme", "ethereum", "s").stdout.splitlines()]
    for name in ("id", *VERDICT[1:]):
        assert names["verdicts"][name].to_pylist() == [row.get(name) for row in printed]
    assert {"valid", "invalid"} <= {row["status"] for row in printed}


def test_what_is_no_table(engine, good):
    for wrong in (good, "file.parquet", None, pa.array(good["pubkey"])):
        with pytest.raises(TypeError, match="table"):
            verify(engine, wrong)
    with pytest.raises(TypeError, match="holds integers"):
        engine.hash(pa.array([1]), **ETHEREUM)
    assert pa.table(verify(engine, pa.table(good).slice(0, 0))).column_names == VERDICT


def test_aggregates_and_a_growing_table(engine, good):
    rest = {"message": [b"m"] * 4, "signature": [good["signature"][2]] * 4}
    keys = engine.load_keys(pa.array(good["pubkey"][:1]), **ETHEREUM)
    assert engine.add_keys(keys, good["pubkey"][1:]) == 1 and len(keys) == 4
    indices = pa.array([[0, 1], [0, None], None, [-1]], pa.list_(pa.int8()))
    table = pa.table(verify(engine, pa.table({"indices": indices, **rest}), keys=keys))
    assert table["reason"].to_pylist() == [None, "missing-field", "missing-field", "bad-record"]
    assert table["field"].to_pylist() == [None, "indices", "indices", "indices"]
    lists = [good["pubkey"][:2], good["pubkey"][1:3], [], [None]]
    assert letters(verify(engine, pl.DataFrame({"pubkeys": lists, **rest}))) == "vimm"
    assert letters(engine.fast_aggregate_verify(indices, *rest.values(), keys=keys, **ETHEREUM)) == "vmmm"


def test_checks_as_two_lists_or_as_structs(engine):
    records = [json.loads(line) for line in sample("c", "check", 3, "--curve", "bn254").open()]
    pairs = [record["pairs"] for record in records]
    pairs[1][0] = pairs[0][0]
    assert letters(engine.run_table("check", pa.table({"pairs": pairs}), curve="bn254")) == "viv"
    lists = {name: [[pair[name] for pair in own] for own in pairs] for name in "pq"}
    lists["q"][2].pop()
    assert letters(engine.run_table("check", pa.table(lists), curve="bn254")) == "vim"


def test_amounts_of_any_type(engine):
    row = json.loads(deposit(1, 1))
    gwei = row.pop("amount")
    for amounts in (
        [gwei, None, -gwei, gwei + 1],
        [float(gwei), np.nan, gwei + 0.5, gwei + 1.0],
        [str(gwei), None, "1e9", "1"],
        pa.array([gwei, None, decimal.Decimal(gwei) + decimal.Decimal("0.5"), 1], pa.decimal128(38, 9)),
    ):
        table = pa.table({**{name: [value] * 4 for name, value in row.items()}, "amount": amounts})
        assert letters(engine.run_table("deposits", table, network="mainnet")) == "vmmi"


def test_records_are_judged_against_earlier_portions(engine, monkeypatch):
    monkeypatch.setattr(_tables, "ROWS_FOR_A_THREAD", 1)
    rows = [json.loads(deposit(*own)) for own in ((1, 1), (2, 1), (3, 1), (1, 2))]
    results = pa.table(engine.run_table("deposits", pa.Table.from_pylist(rows), network=bytes(4)))
    assert letters(results) == "vvvi" and len(results.to_batches()) == 2
    assert "credentials" in results["detail"][3].as_py()


def test_signed_objects_as_json_or_as_structs(engine):
    sample("s", "beacon", 6, "--kind", "bls-change", "--invalid", 0.4)
    printed = [json.loads(line) for line in cli("beacon", "--network", "mainnet", "s").stdout.splitlines()]
    wanted = "".join(row["status"][0] for row in printed)
    assert {"v", "i"} <= set(wanted)
    with open("s") as file:
        lines = pa.array(file.readlines())
    for table in (pa.table({"json": lines}), pyarrow.json.read_json("s")):
        results = pa.table(engine.run_table("beacon", table, network="mainnet"))
        assert letters(results) == wanted
        assert results["signatures"].to_pylist() == [row.get("signatures") for row in printed]
    assert letters(engine.beacon(lines, network="mainnet")) == wanted


def test_values_are_columns(engine):
    known = [v for v in vectors("bn254/pair.jsonl") if "p" in v and "q" in v]
    table = pa.table({name: [v[name] for v in known] for name in "pq"})
    values = pa.table(engine.run_table("pair", table, curve="bn254"))["gt"].to_pylist()
    assert [gt and gt.hex() for gt in values] == [v["expect"].get("gt") for v in known]
    assert None in values


def test_only_a_portion_is_read_ahead_and_a_failure_is_never_an_end(engine, good, monkeypatch):
    monkeypatch.setattr(_tables, "ROWS_FOR_A_THREAD", 4)
    given = []

    def batches():
        for _ in range(5):
            given.append(None)
            yield pa.record_batch(good)
        raise KeyError("the disk broke")

    source = pa.RecordBatchReader.from_batches(pa.table(good).schema, batches())
    reader = pa.RecordBatchReader.from_stream(verify(engine, source))
    assert (len(reader.read_next_batch()), len(given)) == (4, 2)
    for _ in range(2):
        with pytest.raises(OSError, match="the disk broke"):
            reader.read_all()
    with pytest.raises(OSError, match="other columns or types"):
        pa.table(verify(engine, [pa.table(good), pa.table(in_hex(good))]))


def test_ctrl_c_and_no_need_of_pyarrow():
    script = """
import os, signal, sys, threading, numpy, pairslice, polars
engine = pairslice.Engine(threads=1)
few = polars.DataFrame(engine.run_table("hash", polars.DataFrame({"message": ["ab"]}), scheme="chia"))
print(few["passed"].to_list(), "pyarrow" in sys.modules, flush=True)
many = polars.DataFrame({"message": ["ab"] * 10**7})
threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
polars.DataFrame(engine.run_table("hash", many, scheme="chia"))
"""
    done = call(sys.executable, "-c", script)
    assert done.stdout == "[True] False\n"
    assert done.returncode in (1, -signal.SIGINT) and "KeyboardInterrupt" in done.stderr
