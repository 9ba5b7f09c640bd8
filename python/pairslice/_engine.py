"""The engine's calls."""

import json
import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arrow import Arrow
from ._beacon import Path, Paths, beacon_job, check_network, paths_of, root_of
from ._columns import ByteStrings, Column, as_tables, byte_strings, index_lists, lists, numbers, whole_number
from ._core import BeaconContext, Groth16Key, KeyTable, KzgSetup, Operation
from ._jobs import make_engine, make_job, text
from ._json import JsonRecord, json_cells, json_records, to_json
from ._outputs import Output
from ._results import Results
from ._tables import ResultStream, Table, read_table, resolve

Lists: TypeAlias = Iterable[ByteStrings] | NDArray[np.uint8] | Arrow
Numbers: TypeAlias = Iterable[int] | NDArray[np.integer[Any]] | Arrow
BLS = "bls12-381"


class Engine:
    """Runs batches. Element i of each argument belongs to record i. A bad record gets a result of its own.

    A call releases the GIL and answers Ctrl-C. Calls from several threads overlap. Options have the names
    and values of the command's flags.
    """

    def __init__(
        self,
        backend: str = "auto",
        *,
        devices: Sequence[str] = (),
        threads: int | None = None,
        cache: bool = True,
    ) -> None:
        """`cache` keeps measured rates and compiled kernels in the command's cache folder."""
        self._native = make_engine(backend, devices, threads, cache)
        self._threads = _core.default_threads() if threads is None else int(threads)

    def run_table(
        self,
        job: str,
        table: Table,
        *,
        columns: Mapping[str, str] | None = None,
        encodings: Mapping[str, str] | None = None,
        keep: Sequence[str] | str = (),
        **options: object,
    ) -> ResultStream:
        """Runs the command's job of this name on each row of an Arrow table, and gives an Arrow stream.

        `columns` names the column of each field that has another name. Strings are hex and binary is raw,
        unless `encodings` gives a column "hex", "base64", "raw" or "utf8". `keep` copies columns to the
        results. Nothing is verified until the stream is read.
        """
        native, settings = resolve(self._native, job, options)
        kind, chunks = read_table(table)
        session = _core.Session(native, settings, kind, dict(columns or {}), dict(encodings or {}))
        return ResultStream(kind, chunks, keep, self._threads, lambda parts: self._finish(session, parts, {}))

    def pair(self, p: ByteStrings, q: ByteStrings, *, curve: str, encoding: str | None = None) -> Results:
        """The pairing of each p and q, as the value "gt"."""
        job = make_job(Operation.PAIR, curve, encoding=encoding)
        return self._run(job, {"p": byte_strings("p", p), "q": byte_strings("q", q)}, "gt")

    def check(self, p: Lists, q: Lists, *, curve: str, encoding: str | None = None) -> Results:
        """Record i is valid if the pairings of p[i][j] and q[i][j] multiply to 1."""
        left, right = lists("p", p), lists("q", q)
        if left.counts is not None and right.counts is not None and len(left) == len(right):
            for i in np.flatnonzero(left.counts != right.counts)[:1]:
                raise ValueError(f"p[{i}] has {left.counts[i]} points, but q[{i}] has {right.counts[i]}")
        return self._run(make_job(Operation.CHECK, curve, encoding=encoding), {"p": left, "q": right})

    def check_eip197(self, inputs: ByteStrings) -> Results:
        """The same on bn254, from inputs of EIP-197's pairing check. An empty one is valid."""
        return self._run(make_job(Operation.CHECK, "bn254"), {"input": _precompile_inputs(inputs, 192)})

    def check_eip2537(self, inputs: ByteStrings) -> Results:
        """The same on bls12-381, from inputs of EIP-2537's pairing check."""
        return self._run(make_job(Operation.CHECK, BLS), {"input": _precompile_inputs(inputs, 384)})

    def verify(
        self,
        pubkeys: ByteStrings,
        messages: ByteStrings,
        signatures: ByteStrings,
        *,
        curve: str | None = None,
        scheme: str | None = None,
        dst: bytes | str | None = None,
        exact: bool = False,
        encoding: str | None = None,
    ) -> Results:
        """Verifies signatures. `exact` checks each alone, without random weights."""
        columns = {
            "pubkey": byte_strings("pubkeys", pubkeys),
            "message": byte_strings("messages", messages),
            "signature": byte_strings("signatures", signatures),
        }
        return self._run(make_job(Operation.VERIFY, curve, scheme, dst, exact, encoding), columns)

    def aggregate_verify(
        self,
        pubkeys: Lists | Iterable[Numbers],
        messages: Lists,
        signatures: ByteStrings,
        *,
        scheme: str,
        keys: KeyTable | None = None,
        dst: bytes | str | None = None,
        exact: bool = False,
    ) -> Results:
        """Each record has a list of keys and a message for each. With `keys`, the lists hold its indices."""
        job = make_job(Operation.VERIFY, BLS, scheme, dst, exact)
        rest = {"messages": lists("messages", messages), "signature": byte_strings("signatures", signatures)}
        return self._run(job, _key_lists(job, pubkeys, keys) | rest)

    def fast_aggregate_verify(
        self,
        pubkeys: Lists | Iterable[Numbers],
        messages: ByteStrings,
        signatures: ByteStrings,
        *,
        scheme: str,
        keys: KeyTable | None = None,
        dst: bytes | str | None = None,
        exact: bool = False,
    ) -> Results:
        """The same with one message a record. It is sound only for keys whose possession was proven."""
        job = make_job(Operation.VERIFY, BLS, scheme, dst, exact)
        rest = {
            "message": byte_strings("messages", messages),
            "signature": byte_strings("signatures", signatures),
        }
        return self._run(job, _key_lists(job, pubkeys, keys) | rest)

    def verify_possession(
        self, pubkeys: ByteStrings, proofs: ByteStrings, *, scheme: str, exact: bool = False
    ) -> Results:
        """Verifies proofs of possession."""
        job = make_job(Operation.VERIFY_POSSESSION, BLS, scheme, exact=exact)
        return self._run(
            job, {"pubkey": byte_strings("pubkeys", pubkeys), "signature": byte_strings("proofs", proofs)}
        )

    def load_keys(self, pubkeys: ByteStrings, *, scheme: str) -> KeyTable:
        """Decodes and checks keys once. A bad one keeps its index, and fails the records that use it."""
        return self._load_keys(make_job(Operation.DECODE_KEY, BLS, scheme), pubkeys)

    def add_keys(self, keys: KeyTable, pubkeys: ByteStrings) -> int:
        """Appends to a table that other threads may be using, and returns the index of the first new key."""
        job = _key_table(keys)._job()
        job.operation = Operation.DECODE_KEY
        return keys._append(self._load_keys(job, pubkeys))

    def deposits(
        self,
        pubkeys: ByteStrings,
        withdrawal_credentials: ByteStrings,
        amounts: Numbers,
        signatures: ByteStrings,
        *,
        network: str | bytes,
        exact: bool = False,
    ) -> Results:
        """Verifies Ethereum deposits, in gwei. `network` is a name, or a genesis fork version of 4 bytes."""
        job = make_job(Operation.DEPOSIT, BLS, exact=exact)
        if not isinstance(network, bytes):
            job.set_network(text("network", network))
        elif len(network) == 4:
            job.fork_version = list(network)
        else:
            raise ValueError(f"a fork version has 4 bytes, not {len(network)}")
        columns = {
            "pubkey": byte_strings("pubkeys", pubkeys),
            "withdrawal_credentials": byte_strings("withdrawal_credentials", withdrawal_credentials),
            "amount": numbers("amounts", amounts),
            "signature": byte_strings("signatures", signatures),
        }
        return self._run(job, columns)

    def load_beacon_context(
        self, *, keys: Paths = (), committees: Paths = (), sync_committees: Paths = ()
    ) -> BeaconContext:
        """Reads the files of the command's flags of these names. A key is decoded when it is first used."""
        files = (
            [os.fsencode(path) for path in paths_of(paths)] for paths in (keys, committees, sync_committees)
        )
        return self._native.read_context(*files)

    def beacon(
        self,
        records: Iterable[JsonRecord] | Arrow,
        *,
        network: str | None = None,
        config: Path | None = None,
        genesis_validators_root: bytes | str | None = None,
        context: BeaconContext | None = None,
        only: Sequence[str] | str | None = None,
        at_epoch: int | None = None,
        exact: bool = False,
    ) -> Results:
        """Verifies the signatures of blocks and other signed objects, each a dict or its JSON."""
        check_network(network, config, genesis_validators_root)
        job = beacon_job(network, only, at_epoch, exact)
        if config is not None and genesis_validators_root is not None:
            job.read_config(os.fsencode(config), root_of(genesis_validators_root))
        if context is not None:
            if not isinstance(context, BeaconContext):
                raise TypeError(
                    f"context must come from load_beacon_context(), not be a {type(context).__name__}"
                )
            job.set_context(context)
        return self._run(job, {"json": json_records("records", records)})

    def drand(
        self,
        rounds: Numbers,
        signatures: ByteStrings,
        previous_signatures: ByteStrings | None = None,
        *,
        chain: str | Mapping[str, object],
        exact: bool = False,
    ) -> Results:
        """Verifies beacons, and gives the value "randomness". `chain` is a name, or the chain's info."""
        job = make_job(Operation.BEACON, curve="", exact=exact)
        if isinstance(chain, Mapping):
            job.parse_chain(json.dumps(dict(chain)))
        else:
            job.set_chain(text("chain", chain))
        columns = {"round": numbers("rounds", rounds), "signature": byte_strings("signatures", signatures)}
        if previous_signatures is not None:
            columns["previous_signature"] = byte_strings("previous_signatures", previous_signatures)
        return self._run(job, columns, "randomness")

    def load_groth16_key(
        self,
        key: Path | bytes | Mapping[str, object],
        *,
        curve: str | None = None,
        encoding: str | None = None,
        allow_forgeable_key: bool = False,
    ) -> Groth16Key:
        """Checks a verifying key once. It is a file's path, the bytes of such a file, or snarkjs's dict."""
        source = to_json(key).encode() if isinstance(key, Mapping) else os.fsencode(key)
        loaded = self._native.read_groth16_key(
            source,
            not isinstance(key, bytes | Mapping),
            "" if curve is None else text("curve", curve),
            "" if encoding is None else text("encoding", encoding),
            bool(allow_forgeable_key),
        )
        self._pass_on_warnings(3)
        return loaded

    def groth16(
        self,
        proofs: Iterable[object] | Arrow,
        inputs: Iterable[object] | Arrow,
        *,
        key: Groth16Key,
        encoding: str | None = None,
        exact: bool = False,
    ) -> Results:
        """A proof is snarkjs's dict, Solidity's eight integers, or bytes. Its inputs are integers."""
        if not isinstance(key, Groth16Key):
            raise TypeError(f"key must come from load_groth16_key(), not be a {type(key).__name__}")
        job = make_job(Operation.GROTH16, "", exact=exact, encoding=encoding)
        job.set_groth16_key(key)
        return self._run(job, {"proof": json_cells("proofs", proofs), "inputs": json_cells("inputs", inputs)})

    def load_kzg_setup(self, path: Path, *, recompute: bool = False) -> KzgSetup:
        """Checks a setup other than mainnet's once. `recompute` also reads the Lagrange points."""
        return self._native.read_kzg_setup(os.fsencode(path), bool(recompute))

    def kzg(
        self,
        records: Iterable[JsonRecord] | Arrow,
        *,
        setup: KzgSetup | Path | None = None,
        recompute: bool = False,
        exact: bool = False,
    ) -> Results:
        """Verifies point proofs, blobs and cells. A record is a dict, with bytes or hex, or its JSON."""
        options = {"setup": setup, "recompute": bool(recompute), "exact": bool(exact)}
        job, _ = resolve(self._native, "kzg", options)
        return self._run(job, {"json": json_records("records", records)}, "versioned_hash")

    def hash(
        self,
        messages: ByteStrings,
        *,
        curve: str | None = None,
        scheme: str | None = None,
        dst: bytes | str | None = None,
        encoding: str | None = None,
    ) -> Results:
        """Hashes each message to the value "point"."""
        job = make_job(Operation.HASH, curve, scheme, dst, encoding=encoding)
        return self._run(job, {"message": byte_strings("messages", messages)}, "point")

    def keygen(
        self, count: int, *, curve: str | None = None, scheme: str | None = None, encoding: str | None = None
    ) -> Results:
        """The values "secret" and "pubkey". Not constant-time: for test data, and not for real keys."""
        job = make_job(Operation.KEYGEN, curve, scheme, encoding=encoding)
        return self._run(job, {}, "secret", "pubkey", count=whole_number("count", count, 0, 2**53))

    def sign(
        self,
        secrets: ByteStrings,
        messages: ByteStrings,
        *,
        curve: str | None = None,
        scheme: str | None = None,
        dst: bytes | str | None = None,
        encoding: str | None = None,
    ) -> Results:
        """The values "pubkey" and "signature". Not constant-time: for test data, and not for real keys."""
        columns = {"secret": byte_strings("secrets", secrets), "message": byte_strings("messages", messages)}
        job = make_job(Operation.SIGN, curve, scheme, dst, encoding=encoding)
        return self._run(job, columns, "pubkey", "signature")

    def prove_possession(self, secrets: ByteStrings, *, scheme: str) -> Results:
        """As `sign`, for proofs of possession."""
        job = make_job(Operation.PROVE_POSSESSION, BLS, scheme)
        return self._run(job, {"secret": byte_strings("secrets", secrets)}, "pubkey", "signature")

    def _load_keys(self, job: _core.Job, pubkeys: ByteStrings) -> KeyTable:
        column = byte_strings("pubkeys", pubkeys)
        _check_widths(job, [column])
        return self._native.load_keys(job, *as_tables({"pubkey": column}))

    def _run(self, job: _core.Job, columns: Mapping[str, Column], *outputs: str, count: int = 0) -> Results:
        """The columns are by field, in the order of the job's."""
        kind, tables = as_tables(columns, count)
        _check_widths(job, columns.values())
        session = _core.Session(job, {}, kind, {field: field for field in columns}, {})
        return self._finish(session, tables, {name: job.value_size(name) for name in outputs})

    def _finish(
        self, session: _core.Session, tables: list[_core.Chunk], widths: Mapping[str, int]
    ) -> Results:
        codes, notes, outputs, backends = session.run(self._native, tables)
        self._pass_on_warnings(5)
        return Results(codes, notes, [Output(*output) for output in outputs], backends, widths)

    def _pass_on_warnings(self, stacklevel: int) -> None:
        for message in self._native.take_warnings():
            warnings.warn(message, RuntimeWarning, stacklevel=stacklevel)


def _check_widths(job: _core.Job, columns: Iterable[Column]) -> None:
    """A matrix of the wrong width is the caller's mistake, and not each record's."""
    for field, column in enumerate(columns):
        if column.width is not None and not job.length_fits(field, column.width):
            raise ValueError(
                f"{column.name} has rows of {column.width} bytes, which is the wrong length "
                f"for {job.scheme or job.curve or 'this chain'}"
            )


def _precompile_inputs(inputs: ByteStrings, pair_bytes: int) -> Column:
    column = byte_strings("inputs", inputs)
    if column.width is not None and (column.width == 0 or column.width % pair_bytes != 0):
        raise ValueError(f"inputs has rows of {column.width} bytes, and needs {pair_bytes} for each pair")
    column.width = None
    return column


def _key_table(keys: object) -> KeyTable:
    if not isinstance(keys, KeyTable):
        raise TypeError(f"keys must be a KeyTable from load_keys(), not {type(keys).__name__}")
    return keys


def _key_lists(job: _core.Job, pubkeys: object, keys: KeyTable | None) -> dict[str, Column]:
    if keys is None:
        return {"pubkeys": lists("pubkeys", pubkeys)}
    job.set_keys(_key_table(keys))
    return {"indices": index_lists("pubkeys", pubkeys)}
