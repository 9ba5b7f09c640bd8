"""One output of all of a call's records, as a matrix or as a column of Arrow's."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._columns import offsets_of


@dataclass
class Output:
    name: str
    kind: str  # bytes, text, or number, which has 8 bytes, big-endian
    data: NDArray[np.uint8]
    offsets: NDArray[np.uint64]
    given: NDArray[np.bool_]

    def __getitem__(self, record: int) -> bytes:
        return self.data[self.offsets[record] : self.offsets[record + 1]].tobytes()

    def matrix(self, width: int) -> NDArray[np.uint8]:
        """A record without the value has zeros."""
        if self.given.all():
            return self.data.reshape(-1, width)
        rows = np.zeros((len(self.given), width), np.uint8)
        rows[self.given] = self.data.reshape(-1, width)
        return rows

    def chunk(self) -> _core.Chunk:
        size, validity = len(self.given), np.packbits(self.given, bitorder="little").tobytes()
        if self.kind == "number":
            numbers = self.matrix(8).view(">u8").astype(np.uint64)
            return _core.make_chunk(self.name, "L", size, [validity, numbers.tobytes()])
        buffers = [validity, self.offsets.tobytes(), self.data.tobytes()]
        return _core.make_chunk(self.name, "U" if self.kind == "text" else "Z", size, buffers)


def texts(name: str, choices: Sequence[str], chosen: NDArray[np.integer[Any]]) -> Output:
    """Record i has the text choices[chosen[i]], or none if that is empty."""
    encoded = [choice.encode() for choice in choices]
    lengths = np.array([len(choice) for choice in encoded], np.uint64)[chosen]
    data = np.frombuffer(b"".join(map(encoded.__getitem__, chosen.tolist())), np.uint8)
    return Output(name, "text", data, offsets_of(lengths), lengths != 0)
