"""A job's options, as they travel to the workers."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from .. import _core
from .._columns import whole_number
from .._jobs import make_job

OPERATIONS = {"pair": _core.Operation.PAIR, "check": _core.Operation.CHECK, "verify": _core.Operation.VERIFY}
INPUT_FORMATS = ("jsonl", "json", "csv")
OUTPUT_FORMATS = ("jsonl", "csv")


@dataclass(frozen=True)
class Options:
    """Each is the command's flag of that name."""

    command: Literal["pair", "check", "verify"]
    _: KW_ONLY
    curve: str | None = None
    scheme: str | None = None
    encoding: str | None = None
    dst: bytes | str | None = None
    exact: bool = False
    possession: bool = False
    keys: str | None = None
    input_format: Literal["jsonl", "json", "csv"] | None = None
    format: Literal["jsonl", "csv"] = "jsonl"
    failures_only: bool = False
    fail_fast: bool = False
    force: bool = False
    backend: str = "auto"
    devices: Sequence[str] = ()
    threads: int | None = None
    """Of each worker's engine. Default: as many as the worker has."""
    piece_bytes: int | None = None
    """Default: chosen from the size of the job and of the cluster."""

    def __post_init__(self) -> None:
        for name, choices in (
            ("command", tuple(OPERATIONS)),
            ("input_format", (None, *INPUT_FORMATS)),
            ("format", OUTPUT_FORMATS),
        ):
            if getattr(self, name) not in choices:
                raise _core.UsageError(f"{name} must be one of {choices}, not {getattr(self, name)!r}")
        if self.command != "verify" and (self.possession or self.keys is not None):
            raise _core.UsageError("possession and keys are for verify")
        if self.possession and self.keys is not None:
            raise _core.UsageError("proofs of possession take no table of keys")
        if self.threads is not None:
            whole_number("threads", self.threads, 1, _core.max_threads)
        if self.piece_bytes is not None:
            whole_number("piece_bytes", self.piece_bytes, 1, 2**62)
        _core.Engine("auto", [], 1, b"").validate(job_of(self))


def job_of(options: Options) -> _core.Job:
    operation = _core.Operation.VERIFY_POSSESSION if options.possession else OPERATIONS[options.command]
    curve = options.curve or "bls12-381" if options.possession else options.curve
    return make_job(operation, curve, options.scheme, options.dst, options.exact, options.encoding)


def formats_of(options: Options) -> _core.Formats:
    flags = options.format == "csv", bool(options.failures_only), bool(options.fail_fast)
    return _core.Formats(options.input_format or "", *flags)
