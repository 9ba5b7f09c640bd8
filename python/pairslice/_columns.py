"""Checks a call's arguments, and packs each into a column for the engine."""

import operator
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

ByteStrings: TypeAlias = Iterable[bytes | bytearray | memoryview | NDArray[np.uint8]] | NDArray[Any]
"""A byte string for each record: a sequence of them, or a matrix of uint8 with a row for each."""
Packed: TypeAlias = tuple[
    NDArray[np.uint8], NDArray[np.uint64], NDArray[np.uint64] | None, NDArray[np.uint32] | None
]


@dataclass
class Column:
    name: str
    data: NDArray[np.uint8]
    offsets: NDArray[np.uint64]
    width: int | None = None  # of a matrix's rows
    counts: NDArray[np.uint64] | None = None  # where each record has a list
    indices: NDArray[np.uint32] | None = None

    def __len__(self) -> int:
        return len(self.offsets) - 1 if self.counts is None else len(self.counts)

    def packed(self) -> Packed:
        return self.data, self.offsets, self.counts, self.indices


def _listed(name: str, values: object, wanted: str) -> list[Any]:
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
    offsets = np.arange(rows + 1, dtype=np.uint64) * np.uint64(width)
    return Column(name, np.ascontiguousarray(array).reshape(-1), offsets, width if rows else None)


def _from_list(name: str, values: list[bytes]) -> Column:
    offsets = np.zeros(len(values) + 1, np.uint64)
    np.cumsum(np.fromiter(map(len, values), np.uint64, len(values)), out=offsets[1:])
    return Column(name, np.frombuffer(b"".join(values), np.uint8), offsets)


def byte_strings(name: str, values: object) -> Column:
    if isinstance(values, np.ndarray) and values.dtype != object:
        return _from_array(name, values)
    items = enumerate(_listed(name, values, "bytes"))
    return _from_list(name, [v if type(v) is bytes else _as_bytes(f"{name}[{i}]", v) for i, v in items])


def lists(name: str, values: object) -> Column:
    """A list of byte strings for each record."""
    if isinstance(values, np.ndarray) and values.dtype == np.uint8:
        if values.ndim != 3:
            raise ValueError(f"{name} must have the shape (records, elements, bytes), not {values.shape}")
        records, each, width = values.shape
        column = _from_array(name, values.reshape(records * each, width))
        column.counts = np.full(records, each, np.uint64)
        return column
    elements: list[bytes] = []
    counts = []
    for i, record in enumerate(_listed(name, values, "lists of bytes")):
        if isinstance(record, np.ndarray) and record.dtype != object:
            _from_array(f"{name}[{i}]", record)
        own = enumerate(_listed(f"{name}[{i}]", record, "bytes"))
        before = len(elements)
        elements += (v if type(v) is bytes else _as_bytes(f"{name}[{i}][{j}]", v) for j, v in own)
        counts.append(len(elements) - before)
    column = _from_list(name, elements)
    column.counts = np.array(counts, np.uint64)
    return column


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
        items = _listed(name, values, "whole numbers")
    if not (set(map(type, items)) == {int} and min(items) >= 0 and max(items) <= most):
        items = [whole_number(f"{name}[{i}]", item, 0, most) for i, item in enumerate(items)]
    return np.array(items, np.uint64)


def numbers(name: str, values: object) -> Column:
    big_endian = _whole_numbers(name, values, 2**64 - 1).astype(">u8")
    return _from_array(name, big_endian.view(np.uint8).reshape(-1, 8))


def index_lists(name: str, values: object) -> Column:
    records = enumerate(_listed(name, values, "lists of indices"))
    each = [_whole_numbers(f"{name}[{i}]", record, 2**32 - 1) for i, record in records]
    column = _from_list(name, [])
    column.counts = np.array([len(indices) for indices in each], np.uint64)
    column.indices = np.concatenate([np.zeros(0, np.uint64), *each]).astype(np.uint32)
    return column
