"""Packs records and values that have JSON's shapes into columns."""

import json
from collections.abc import Iterable, Mapping
from typing import TypeAlias

import numpy as np

from ._columns import Column, byte_strings, from_list, listed, or_arrow

JsonRecord: TypeAlias = str | bytes | Mapping[str, object]


def _plain(value: object) -> object:
    if isinstance(value, bytes | bytearray | memoryview):
        return value.hex()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, np.ndarray | np.integer):
        return value.tolist()
    raise TypeError(f"JSON has no form for a {type(value).__name__}")


def to_json(value: object) -> str:
    """Bytes become hex."""
    return json.dumps(value, default=_plain)


@or_arrow
def json_records(name: str, records: object) -> Column:
    if isinstance(records, str | bytes | Mapping) or not isinstance(records, Iterable):
        raise TypeError(f"{name} must be a sequence of objects; put a single one in a list")

    def encode(record: object) -> bytes:
        if isinstance(record, bytes):
            return record
        if not isinstance(record, str | Mapping):
            raise TypeError(f"a record must be a dict or its JSON, not {type(record).__name__}")
        return (record if isinstance(record, str) else to_json(record)).encode(errors="surrogatepass")

    return byte_strings(name, [encode(record) for record in records])


@or_arrow
def json_cells(name: str, values: object) -> Column:
    """Text, as in a cell of CSV: JSON for a dict or a list, and hex for bytes."""

    def encode(place: int, value: object) -> bytes:
        if isinstance(value, bytes | bytearray | memoryview):
            return b"0x" + value.hex().encode()
        if not isinstance(value, str | Mapping | list | tuple | np.ndarray):
            raise TypeError(
                f"{name}[{place}] must be a dict, a list, text or bytes, not {type(value).__name__}"
            )
        return (value if isinstance(value, str) else to_json(value)).encode(errors="replace")

    cells = [encode(*item) for item in enumerate(listed(name, values, "values, one for each record"))]
    return from_list(name, cells, is_text=True)
