"""What a call returns."""

import enum
import operator
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._outputs import Output, texts

# pairslice_result, of the C interface.
LAYOUT = np.dtype([("status", "u1"), ("reason", "u1"), ("field", "u1"), ("pair", "u4")], align=True)


class _Named(enum.IntEnum):
    def __str__(self) -> str:
        """The name that the command prints."""
        return self.name.lower().replace("_", "-")


class Status(_Named):
    OK = 1
    VALID = 2
    INVALID = 3
    MALFORMED = 4

    def __bool__(self) -> bool:
        return self in (Status.OK, Status.VALID)


class Reason(_Named):
    NONE = 0
    BAD_RECORD = 1
    MISSING_FIELD = 2
    BAD_HEX = 3
    BAD_LENGTH = 4
    BAD_ENCODING = 5
    NOT_ON_CURVE = 6
    NOT_IN_SUBGROUP = 7
    INFINITY = 8
    TOO_LARGE = 9
    MISSING_CONTEXT = 10


@dataclass(frozen=True)
class Result:
    """One record's result. It is true only if the record is ok or valid."""

    status: Status
    reason: Reason
    field: str
    pair: int
    """The bad pair of a check, counting from 1; or 0."""
    detail: str
    values: dict[str, bytes]
    """Empty unless the record passed."""
    kind: str = ""
    signatures: int = 0
    part: str = ""
    """These three are those of `Engine.beacon`."""
    item: int = 0
    """Of `Engine.kzg`: the bad blob or cell of a list, counting from 1; or 0."""

    def __bool__(self) -> bool:
        return bool(self.status)


class Results:
    """A result for each record, in order: as arrays, or one `Result` at a time."""

    status: NDArray[np.uint8]
    """Values of `Status`. None is 0, so test `passed` for truth, and never this."""
    reason: NDArray[np.uint8]
    passed: NDArray[np.bool_]
    """Whether each record is ok or valid."""
    values: dict[str, NDArray[np.uint8]]
    """Each output has a row for each record, which is zeros unless the record passed."""
    backends: list[str]
    """Those that ran the call, the busiest first."""

    def __init__(
        self,
        codes: NDArray[np.uint8],
        notes: dict[int, tuple[str, str]],
        outputs: Sequence[Output],
        backends: list[str],
        widths: Mapping[str, int],
    ) -> None:
        raw = codes.view(LAYOUT)
        self.status = raw["status"].copy()
        self.reason = raw["reason"].copy()
        self.passed = (self.status == Status.OK) | (self.status == Status.VALID)
        self.backends = backends
        self._pair = raw["pair"]
        self._notes = notes
        self._outputs = {output.name: output for output in outputs}
        self.values = {name: self._outputs[name].matrix(width) for name, width in widths.items()}

    def __len__(self) -> int:
        return len(self.status)

    def __getitem__(self, index: SupportsIndex) -> Result:
        if not -len(self) <= operator.index(index) < len(self):
            raise IndexError(f"there is no record {index} among {len(self)}")
        at = operator.index(index) % len(self)
        field, detail = self._notes.get(at, ("", ""))
        values = {name: rows[at].tobytes() for name, rows in self.values.items()} if self.passed[at] else {}
        status, reason = Status(int(self.status[at])), Reason(int(self.reason[at]))
        kind, signatures, part, item = (
            self._outputs[name][at] if name in self._outputs else b""
            for name in ("kind", "signatures", "part", "item")
        )
        signed = kind.decode(), int.from_bytes(signatures, "big"), part.decode()
        return Result(
            status, reason, field, int(self._pair[at]), detail, values, *signed, int.from_bytes(item, "big")
        )

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        """The table that `Engine.run_table` would give."""
        columns = list(self._columns().values())
        return _core.export_stream(columns, iter([columns]))

    def _columns(self) -> dict[str, _core.Chunk]:
        size = len(self)
        passed = np.packbits(self.passed, bitorder="little").tobytes()
        columns = {"passed": _core.make_chunk("passed", "b", size, [None, passed])}
        noted = np.zeros(size, np.intp)
        noted[list(self._notes)] = np.arange(1, len(self._notes) + 1)
        outputs = [
            texts("status", ["", *map(str, Status)], self.status),
            texts("reason", ["", *map(str, list(Reason)[1:])], self.reason),
            texts("field", ["", *(field for field, _ in self._notes.values())], noted),
            texts("detail", ["", *(detail for _, detail in self._notes.values())], noted),
            *self._outputs.values(),
        ]
        return columns | {output.name: output.chunk() for output in outputs}

    def __iter__(self) -> Iterator[Result]:
        return (self[index] for index in range(len(self)))

    def __bool__(self) -> bool:
        raise TypeError("the truth of many results is ambiguous: use results.passed.all()")

    def __repr__(self) -> str:
        counts = ((np.count_nonzero(self.status == status), status) for status in Status)
        return f"<Results: {', '.join(f'{count} {status!s}' for count, status in counts if count) or 'none'}>"
