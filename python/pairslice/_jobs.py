"""Checks a call's options, and makes the native job and engine from them."""

from collections.abc import Sequence

from . import _core
from ._columns import whole_number


def text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a str, not {type(value).__name__}")
    return value


def make_job(
    operation: _core.Operation,
    curve: str | None = None,
    scheme: str | None = None,
    dst: bytes | str | None = None,
    exact: bool = False,
    encoding: str | None = None,
) -> _core.Job:
    if curve is None and scheme is None:
        raise _core.UsageError("give a curve or a scheme, as in curve='bls12-381' or scheme='ethereum'")
    job = _core.Job()
    job.operation = operation
    job.curve = "" if curve is None else text("curve", curve)
    job.scheme = "" if scheme is None else text("scheme", scheme)
    job.encoding = "" if encoding is None else text("encoding", encoding)
    job.exact = bool(exact)
    if dst is not None:
        if not isinstance(dst, bytes | str):
            raise TypeError(f"dst must be bytes or a str, not {type(dst).__name__}")
        job.set_dst(dst.encode(errors="surrogateescape") if isinstance(dst, str) else dst)
    return job


def make_engine(
    backend: str, devices: Sequence[str], threads: int | None, cache: bool = True
) -> _core.Engine:
    if isinstance(devices, str):
        raise TypeError("devices must be a sequence of str; put a single one in a list")
    return _core.Engine(
        text("backend", backend),
        [text("a device", device) for device in devices],
        0 if threads is None else whole_number("threads", threads, 1, _core.max_threads),
        _core.default_cache_directory() if cache else b"",
    )
