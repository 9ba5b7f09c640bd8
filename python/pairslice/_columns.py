"""Checks a call's arguments, and packs each into a column for the engine."""

import contextlib
import functools
import operator
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._arrow import Arrow, ArrowArray, ArrowStream, read_arrow
from ._core import Chunk

ByteStrings: TypeAlias = Iterable[bytes | bytearray | memoryview | NDArray[np.uint8]] | NDArray[Any] | Arrow
"""A byte string for each record: a sequence of them, a matrix of uint8, or an Arrow column."""


@dataclass
class Column:
    name: str  # the argument's
    type: Chunk
    chunks: list[Chunk]
    width: int | None = None  # of a matrix's rows
    counts: NDArray[np.uint64] | None = None  # where each record has a list, unless that is Arrow's

    def __len__(self) -> int:
        return sum(map(len, self.chunks))


Packer: TypeAlias = Callable[[str, object], Column]


def or_arrow(pack: Packer) -> Packer:
    """Lets a packer take Arrow columns too. A pandas series may be either, and is Arrow only with pyarrow."""

    @functools.wraps(pack)
    def pack_either(name: str, values: object) -> Column:
        if not isinstance(values, ArrowStream | ArrowArray):
            return pack(name, values)
        if isinstance(getattr(values, "dtype", None), np.dtype):
            with contextlib.suppress(TypeError):
                return pack(name, values)
        try:
            kind, chunks = read_arrow(values)
        except ImportError:
            return pack(name, values)
        return Column(name, kind, list(chunks))

    return pack_either


def as_tables(columns: Mapping[str, Column], count: int = 0) -> tuple[Chunk, list[Chunk]]:
    """The type of the columns side by side, and their rows, cut wherever a chunk of one of them ends."""
    if len({len(column) for column in columns.values()}) > 1:
        found = ", ".join(f"{column.name} has {len(column)}" for column in columns.values())
        raise ValueError(f"the arguments differ in their number of records: {found}")
    fields = list(columns)
    stacks = [[chunk for chunk in reversed(column.chunks) if len(chunk)] for column in columns.values()]
    tables = [] if columns else [Chunk.join([], [], count)]
    while stacks and stacks[0]:
        heads = [stack.pop() for stack in stacks]
        rows = min(map(len, heads))
        tables.append(Chunk.join(fields, heads, rows))
        for stack, head in zip(stacks, heads, strict=True):
            if len(head) > rows:
                stack.append(head.slice(rows, len(head) - rows))
    return Chunk.join(fields, [column.type for column in columns.values()], 0), tables


def _whole(name: str, chunk: Chunk, width: int | None = None) -> Column:
    return Column(name, chunk, [chunk], width)


def offsets_of(lengths: NDArray[np.integer[Any]]) -> NDArray[np.uint64]:
    offsets = np.zeros(len(lengths) + 1, np.uint64)
    np.cumsum(lengths, out=offsets[1:])
    return offsets


def _in_lists(elements: Column, lengths: Iterable[int]) -> Column:
    counts = np.fromiter(lengths, np.uint64)
    chunk = elements.type.in_lists(offsets_of(counts))
    return Column(elements.name, chunk, [chunk], elements.width, counts)


def listed(name: str, values: object, wanted: str) -> list[Any]:
    """A set or a mapping has no order that could match the other arguments'."""
    single = str | bytes | bytearray | memoryview
    if isinstance(values, single | set | frozenset | dict) or not isinstance(values, Iterable):
        hint = "; put a single one in a list" if isinstance(values, bytes | bytearray | memoryview) else ""
        raise TypeError(f"{name} must be a sequence of {wanted}, not {type(values).__name__}{hint}")
    return list(values)


def _as_bytes(name: str, value: object) -> bytes:
    if isinstance(value, np.bytes_):
        raise TypeError(
            f"{name} comes from an array of dtype S, which drops trailing zero bytes; "
            "if every value fills that array, pass its view of dtype V"
        )
    if isinstance(value, np.ma.MaskedArray):
        raise TypeError(f"{name} must not be a masked array")
    if isinstance(value, bytes | bytearray):
        return bytes(value)
    if isinstance(value, np.ndarray) and value.dtype == np.uint8 and value.ndim == 1:
        return value.tobytes()
    if isinstance(value, memoryview) and value.itemsize == 1 and value.ndim == 1:
        return value.tobytes()
    if isinstance(value, np.void) and value.dtype.names is None:
        return value.tobytes()
    kind = type(value).__name__
    if isinstance(value, np.ndarray):
        kind = f"an array of {value.dtype} with shape {value.shape}"
    hint = "; use bytes.fromhex() for hex, or .encode() for text" if isinstance(value, str) else ""
    raise TypeError(f"{name} must be bytes, not {kind}{hint}")


def _from_array(name: str, array: NDArray[Any]) -> Column:
    if isinstance(array, np.ma.MaskedArray):
        raise TypeError(f"{name} must not be a masked array")
    if array.dtype.kind == "S":
        raise TypeError(
            f"{name} has dtype {array.dtype}, which cannot tell trailing zero bytes from padding; "
            f"if every value fills it, pass {name}.view('V{array.itemsize}')"
        )
    if array.dtype.kind == "V" and array.dtype.names is None and array.ndim == 1:
        array = np.ascontiguousarray(array).view(np.uint8).reshape(len(array), array.itemsize)
    if array.dtype != np.uint8:
        raise TypeError(f"{name} must have dtype uint8, not {array.dtype}")
    if array.ndim != 2:
        raise ValueError(f"{name} must have the shape (records, bytes), not {array.shape}")
    rows, width = array.shape
    return _whole(name, Chunk.from_matrix(np.ascontiguousarray(array)), width if rows else None)


def from_list(name: str, values: list[bytes], is_text: bool = False) -> Column:
    offsets = offsets_of(np.fromiter(map(len, values), np.uint64, len(values)))
    return _whole(name, Chunk.from_spans(b"".join(values), offsets, is_text))


@or_arrow
def byte_strings(name: str, values: object) -> Column:
    if isinstance(values, np.ndarray) and values.dtype != object:
        return _from_array(name, values)
    items = enumerate(listed(name, values, "bytes"))
    return from_list(name, [v if type(v) is bytes else _as_bytes(f"{name}[{i}]", v) for i, v in items])


@or_arrow
def lists(name: str, values: object) -> Column:
    """A list of byte strings for each record."""
    if isinstance(values, np.ndarray) and values.dtype == np.uint8:
        if values.ndim != 3:
            raise ValueError(f"{name} must have the shape (records, elements, bytes), not {values.shape}")
        records, each, width = values.shape
        return _in_lists(_from_array(name, values.reshape(records * each, width)), [each] * records)
    elements: list[bytes] = []
    counts = []
    for i, record in enumerate(listed(name, values, "lists of bytes")):
        if isinstance(record, np.ndarray) and record.dtype != object:
            _from_array(f"{name}[{i}]", record)
        own = enumerate(listed(f"{name}[{i}]", record, "bytes"))
        before = len(elements)
        elements += (v if type(v) is bytes else _as_bytes(f"{name}[{i}][{j}]", v) for j, v in own)
        counts.append(len(elements) - before)
    return _in_lists(from_list(name, elements), counts)


def whole_number(name: str, value: object, least: int, most: int) -> int:
    if isinstance(value, bool | np.bool_) or not isinstance(value, SupportsIndex):
        raise TypeError(f"{name} must be a whole number, not {type(value).__name__}")
    number = operator.index(value)
    if not least <= number <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {number}")
    return number


def _whole_numbers(name: str, values: object, most: int) -> NDArray[np.uint64]:
    """NumPy would round, wrap or parse what is no such number."""
    if isinstance(values, np.ndarray) and values.ndim == 1 and values.dtype.kind in "iu":
        items = values.tolist()
    else:
        items = listed(name, values, "whole numbers")
    if not (set(map(type, items)) == {int} and min(items) >= 0 and max(items) <= most):
        items = [whole_number(f"{name}[{i}]", item, 0, most) for i, item in enumerate(items)]
    return np.array(items, np.uint64)


@or_arrow
def numbers(name: str, values: object) -> Column:
    return _whole(name, Chunk.from_numbers(_whole_numbers(name, values, 2**64 - 1)))


@or_arrow
def index_lists(name: str, values: object) -> Column:
    records = enumerate(listed(name, values, "lists of indices"))
    each = [_whole_numbers(f"{name}[{i}]", record, 2**32 - 1) for i, record in records]
    indices = Chunk.from_numbers(np.concatenate([np.zeros(0, np.uint64), *each]))
    return _in_lists(_whole(name, indices), map(len, each))
