"""The options of Ethereum's beacon chain, for the engine and for Dask."""

import os
from collections.abc import Sequence
from typing import TypeAlias

from . import _core
from ._columns import whole_number
from ._jobs import make_job, text

Path: TypeAlias = str | os.PathLike[str]
Paths: TypeAlias = Path | Sequence[Path]


def paths_of(paths: Paths | None) -> list[str]:
    if paths is None:
        return []
    return [
        os.fsdecode(path) for path in ([paths] if isinstance(paths, str | bytes | os.PathLike) else paths)
    ]


def root_of(root: bytes | str) -> list[int]:
    try:
        raw = bytes.fromhex(root.strip().lower().removeprefix("0x")) if isinstance(root, str) else root
    except ValueError:
        raw = b""
    if not isinstance(raw, bytes) or len(raw) != 32:
        raise _core.UsageError("genesis_validators_root must be 32 bytes, or their hex")
    return list(raw)


def check_network(network: str | None, config: Path | None, root: bytes | str | None) -> None:
    if (network is None) == (config is None) or (config is None) != (root is None):
        raise _core.UsageError("give either network, or config with genesis_validators_root")
    if root is not None:
        root_of(root)


def beacon_job(
    network: str | None, only: Sequence[str] | str | None, at_epoch: int | None, exact: bool
) -> _core.Job:
    """Without `network`, the job has yet to read its config."""
    job = make_job(_core.Operation.BEACON_CHAIN, "", exact=exact)
    if network is not None:
        job.set_beacon_network(text("network", network))
    if only is not None:
        parts = only.split(",") if isinstance(only, str) else [text("a part", part) for part in only]
        if not parts:
            raise _core.UsageError("only names no part; give None for all")
        job.set_parts(parts)
    if at_epoch is not None:
        job.set_epoch(whole_number("at_epoch", at_epoch, 0, 2**64 - 1))
    return job
