"""Runs a job on a table, a portion at a time."""

import itertools
import os
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TypeAlias

from . import _core
from ._arrow import Arrow, ArrowArray, ArrowStream, read_arrow
from ._core import BeaconContext, Chunk, Groth16Key, KeyTable, KzgSetup, UsageError
from ._jobs import text
from ._json import to_json
from ._results import Results

Table: TypeAlias = Arrow | Iterable[Arrow]
VERDICT_COLUMNS = ("passed", "status", "reason", "field", "detail")
# A portion ends at either size. Threads run short of work only at its end, so it holds many batches for each.
ROWS_FOR_A_THREAD = 16384
PORTION_BYTES = 64 << 20
HEX_OPTIONS = ("fork_version", "genesis_validators_root")


def _option_values(name: str, value: object) -> list[bytes]:
    if isinstance(value, bool):
        return [b"true" if value else b"false"]
    if isinstance(value, int):
        return [b"%d" % value]
    if isinstance(value, bytes) and name in HEX_OPTIONS:
        return [value.hex().encode()]
    if isinstance(value, str | bytes | os.PathLike):
        return [os.fsencode(value)]
    if isinstance(value, Mapping) and name == "set":
        spelled = ((field, own.hex() if isinstance(own, bytes) else own) for field, own in value.items())
        return [f"{field}={own}".encode() for field, own in spelled]
    if isinstance(value, Mapping) or (name == "public" and isinstance(value, Sequence)):
        return [to_json(value).encode()]
    if isinstance(value, Sequence) and value:
        return [part for each in value for part in _option_values(name, each)]
    raise TypeError(f"{name} cannot be {value!r}")


def resolve(
    engine: _core.Engine, job: str, options: Mapping[str, object]
) -> tuple[_core.Job, dict[str, bytes]]:
    start = _core.Job()
    named: list[tuple[str, bytes]] = []
    for name, value in options.items():
        if name == "keys" and isinstance(value, KeyTable):
            start.set_keys(value)
        elif name == "context" and isinstance(value, BeaconContext):
            start.set_context(value)
        elif name == "key" and isinstance(value, Groth16Key):
            start.set_groth16_key(value)
        elif name == "setup" and isinstance(value, KzgSetup):
            start.set_kzg_setup(value)
        elif name == "network" and isinstance(value, bytes):
            named.append(("fork_version", value.hex().encode()))
        elif value is not None:
            named += ((name, part) for part in _option_values(name, value))
    return engine.resolve(text("job", job), named, start)


def read_table(table: Table) -> tuple[Chunk, Iterator[Chunk]]:
    """As `read_arrow`, but also for parts that follow one another."""
    if isinstance(table, ArrowStream | ArrowArray):
        return read_arrow(table)

    def read_part(part: object) -> tuple[Chunk, Iterator[Chunk]]:
        if isinstance(part, ArrowStream | ArrowArray):
            return read_arrow(part)
        raise TypeError(
            f"table must have __arrow_c_stream__, or yield batches that do; it is a {type(table).__name__}"
        )

    parts = map(read_part, table if isinstance(table, Iterable) else [table])
    first = next(parts, None)
    if first is None:
        raise ValueError("table yields no batch, so its columns are unknown")

    def chunks() -> Iterator[Chunk]:
        for kind, own in itertools.chain([first], parts):
            if not kind.is_like(first[0]):
                raise TypeError("a batch has other columns or types than the first")
            yield from own

    return first[0], chunks()


def _portions(chunks: Iterable[Chunk], most_rows: int) -> Iterator[list[Chunk]]:
    parts: list[Chunk] = []
    rows = memory = 0
    for chunk in chunks:
        memory += chunk.memory()
        for first in range(0, len(chunk), most_rows):
            parts.append(chunk.slice(first, min(most_rows, len(chunk) - first)))
            rows += len(parts[-1])
            if rows >= most_rows or memory >= PORTION_BYTES:
                yield parts
                parts, rows, memory = [], 0, 0
    if parts:
        yield parts


def _places(names: list[str], keep: Sequence[str] | str) -> dict[str, int]:
    places = {}
    for name in [keep] if isinstance(keep, str) else keep:
        if name in VERDICT_COLUMNS:
            raise UsageError(f"keep: the results have a column {name!r} of their own, so rename the table's")
        if names.count(name) != 1:
            raise UsageError(f"keep: the table needs one column {name!r}; its columns are {', '.join(names)}")
        places[name] = names.index(name)
    return places


class ResultStream:
    """The results of `Engine.run_table`, which are computed as they are read. They can be read once."""

    def __init__(
        self,
        kind: Chunk,
        chunks: Iterator[Chunk],
        keep: Sequence[str] | str,
        threads: int,
        run: Callable[[list[Chunk]], Results],
    ) -> None:
        self._kept = _places(kind.member_names(), keep)
        self._portions = _portions(chunks, ROWS_FOR_A_THREAD * threads)
        self._run = run
        self._unread = threading.Lock()
        self._types = self._with_kept(kind, run([])._columns())

    def __arrow_c_schema__(self) -> object:
        return _core.export_schema(self._types)

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return _core.export_stream(self._types, self._batches())

    def __bool__(self) -> bool:
        raise TypeError("the truth of many results is ambiguous: read the column passed")

    def _with_kept(self, table: Chunk, columns: Mapping[str, Chunk]) -> list[Chunk]:
        own = (chunk for name, chunk in columns.items() if name not in self._kept)
        return [*map(table.member, self._kept.values()), *own]

    def _batches(self) -> Iterator[list[Chunk]]:
        # A second reader would get no rows, or only some, and see no failure among them.
        if not self._unread.acquire(blocking=False):
            raise RuntimeError(
                "these results have been read already; keep them in a table to read them again"
            )
        for parts in self._portions:
            columns = self._run(parts)._columns()
            first = 0
            for part in parts:
                own = {name: chunk.slice(first, len(part)) for name, chunk in columns.items()}
                yield self._with_kept(part, own)
                first += len(part)
