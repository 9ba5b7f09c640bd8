"""Reads what other libraries offer through Arrow's PyCapsule interface."""

from collections.abc import Iterator
from typing import Protocol, TypeAlias, runtime_checkable

from ._core import ArrowReader, Chunk


@runtime_checkable
class ArrowStream(Protocol):
    def __arrow_c_stream__(self, requested_schema: object = None) -> object: ...


@runtime_checkable
class ArrowArray(Protocol):
    def __arrow_c_array__(self, requested_schema: object = None) -> tuple[object, object]: ...


Arrow: TypeAlias = ArrowStream | ArrowArray


def read_arrow(data: Arrow) -> tuple[Chunk, Iterator[Chunk]]:
    """A chunk that stands for the type, and those with the values."""
    if isinstance(data, ArrowStream):
        reader = ArrowReader(data.__arrow_c_stream__())
        return reader.type(), iter(reader.next, None)
    chunk = Chunk.from_arrow(*data.__arrow_c_array__())
    return chunk, iter([chunk])
