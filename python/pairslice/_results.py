"""What a call returns."""

import enum
import operator
from collections.abc import Iterator
from dataclasses import dataclass
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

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
        raw: NDArray[np.void],
        values: dict[str, NDArray[np.uint8]],
        notes: list[tuple[int, str, str]],
        backends: list[str],
        objects: list[tuple[str, int, str]],
    ) -> None:
        self.status = raw["status"].copy()
        self.reason = raw["reason"].copy()
        self.passed = (self.status == Status.OK) | (self.status == Status.VALID)
        self.values = values
        self.backends = backends
        self._objects = objects
        self._pair = raw["pair"]
        self._notes = {index: (field, detail) for index, field, detail in notes}

    def __len__(self) -> int:
        return len(self.status)

    def __getitem__(self, index: SupportsIndex) -> Result:
        if not -len(self) <= operator.index(index) < len(self):
            raise IndexError(f"there is no record {index} among {len(self)}")
        at = operator.index(index) % len(self)
        field, detail = self._notes.get(at, ("", ""))
        values = {name: rows[at].tobytes() for name, rows in self.values.items()} if self.passed[at] else {}
        status, reason = Status(int(self.status[at])), Reason(int(self.reason[at]))
        signed = self._objects[at] if self._objects else ("", 0, "")
        return Result(status, reason, field, int(self._pair[at]), detail, values, *signed)

    def __iter__(self) -> Iterator[Result]:
        return (self[index] for index in range(len(self)))

    def __bool__(self) -> bool:
        raise TypeError("the truth of many results is ambiguous: use results.passed.all()")

    def __repr__(self) -> str:
        counts = ((np.count_nonzero(self.status == status), status) for status in Status)
        return f"<Results: {', '.join(f'{count} {status!s}' for count, status in counts if count) or 'none'}>"
