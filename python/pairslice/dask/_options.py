"""A job's options, as they travel to the workers."""

import builtins
import os
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from .. import _core
from .._beacon import Path, Paths, beacon_job, check_network, paths_of
from .._columns import whole_number
from .._jobs import make_job

OPERATIONS = {
    "pair": _core.Operation.PAIR,
    "check": _core.Operation.CHECK,
    "verify": _core.Operation.VERIFY,
    "beacon": _core.Operation.BEACON_CHAIN,
    "groth16": _core.Operation.GROTH16,
    "kzg": _core.Operation.KZG,
}
INPUT_FORMATS = ("jsonl", "json", "csv")
OUTPUT_FORMATS = ("jsonl", "csv")
CURVE_OPTIONS = ("curve", "scheme", "encoding", "dst")
# The options that only some commands take.
OWN_OPTIONS = {
    "pair": CURVE_OPTIONS,
    "check": CURVE_OPTIONS,
    "verify": (*CURVE_OPTIONS, "possession", "keys"),
    "beacon": (
        "keys",
        "network",
        "config",
        "genesis_validators_root",
        "committees",
        "sync_committees",
        "only",
        "at_epoch",
    ),
    "groth16": ("curve", "encoding", "key", "public", "allow_forgeable_key"),
    "kzg": ("curve", "setup", "recompute"),
}
FILE_OPTIONS = ("keys", "committees", "sync_committees", "config", "key", "public", "setup")


@dataclass(frozen=True)
class Options:
    """Each is the command's flag of that name."""

    command: Literal["pair", "check", "verify", "beacon", "groth16", "kzg"]
    _: KW_ONLY
    curve: str | None = None
    scheme: str | None = None
    encoding: str | None = None
    dst: builtins.bytes | str | None = None
    empty_dst: bool = False
    exact: bool = False
    possession: bool = False
    keys: Paths | None = None
    network: str | None = None
    config: Path | None = None
    genesis_validators_root: builtins.bytes | str | None = None
    committees: Paths | None = None
    sync_committees: Paths | None = None
    only: Sequence[str] | str | None = None
    at_epoch: int | None = None
    key: Path | None = None
    public: Path | None = None
    allow_forgeable_key: bool = False
    setup: Path | None = None
    recompute: bool = False
    records: str | None = None
    field: Sequence[str] | str = ()
    set: Sequence[str] | str = ()
    keep: Sequence[str] | str = ()
    bytes: Literal["hex", "base64"] = "hex"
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
        for name in (name for names in OWN_OPTIONS.values() for name in names):
            value = getattr(self, name)
            if name not in OWN_OPTIONS[self.command] and value is not None and value is not False:
                raise _core.UsageError(f"{name} is not for {self.command}")
        if self.command == "groth16" and self.key is None:
            raise _core.UsageError("groth16 needs a key")
        if self.command == "beacon":
            check_network(self.network, self.config, self.genesis_validators_root)
        if self.possession and self.keys is not None:
            raise _core.UsageError("proofs of possession take no table of keys")
        if self.threads is not None:
            whole_number("threads", self.threads, 1, _core.max_threads)
        if self.piece_bytes is not None:
            whole_number("piece_bytes", self.piece_bytes, 1, 2**62)
        job = job_of(self)
        if self.config is not None:
            job.set_beacon_network("mainnet")  # Only workers read the config, and the rest is checked here.
        if self.command != "groth16":  # Its key decides what is allowed, and only workers read that.
            _core.Engine("auto", [], 1, b"").validate(job)
        _core.header(job, formats_of(self), False)


def tables_of(options: Options) -> dict[str, list[str]]:
    """The files besides the records, by their options."""
    return {name: paths_of(getattr(options, name)) for name in FILE_OPTIONS}


def job_of(options: Options) -> _core.Job:
    """It has read no file yet."""
    if options.command == "beacon":
        job = beacon_job(options.network, options.only, options.at_epoch, options.exact)
    elif options.command in ("groth16", "kzg"):
        job = make_job(OPERATIONS[options.command], options.curve or "")
    else:
        operation = _core.Operation.VERIFY_POSSESSION if options.possession else OPERATIONS[options.command]
        curve = options.curve or "bls12-381" if options.possession else options.curve
        job = make_job(operation, curve, options.scheme, options.dst, options.exact, options.encoding)
    job.empty_dst = bool(options.empty_dst)
    return job


def formats_of(options: Options) -> _core.Formats:
    reading = {}
    for name in ("records", "field", "set", "keep", "bytes"):
        value = getattr(options, name)
        uses = [value] if isinstance(value, str) else list(value or ())
        if any("\n" in use for use in uses):
            raise _core.UsageError(f"{name} takes no line break")
        reading[f"--{name}"] = os.fsencode("".join(f"{use}\n" for use in uses))
    flags = options.format == "csv", bool(options.failures_only), bool(options.fail_fast)
    return _core.Formats(options.input_format or "", *flags, reading)
