"""The tasks. Each is a pure function of a file, so one that is lost with its worker can run again."""

import os
import stat
import threading
import weakref
from dataclasses import dataclass, field
from pathlib import Path

from distributed import Worker, get_worker

from .. import _core
from .._beacon import root_of
from .._jobs import make_engine
from .._tables import resolve
from ._options import OWN_OPTIONS, Options, formats_of, job_of

TO_THE_END = 2**64 - 1
_BOOT_ID = Path("/proc/sys/kernel/random/boot_id")


@dataclass(frozen=True)
class Stamp:
    """What shows that a file has changed."""

    size: int = 0
    modified: int = 0  # in nanoseconds
    inode: int = 0
    volume: tuple[str, int] = ("", 0)  # the running kernel, and its number for the file system

    @staticmethod
    def of(path: str) -> "Stamp":
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):
            raise OSError("not a regular file")
        volume = _BOOT_ID.read_text(), status.st_dev
        return Stamp(status.st_size, status.st_mtime_ns, status.st_ino, volume)

    def fits(self, other: "Stamp") -> bool:
        """Two machines may each have a copy, and their file systems agree only on whole seconds."""
        if self.volume == other.volume:
            return self == other
        return (self.size, self.modified // 10**9) == (other.size, other.modified // 10**9)


@dataclass(frozen=True)
class File:
    path: str
    stamp: Stamp = Stamp()
    first_cut: int | None = None  # None if it must be read whole
    error: str = ""


@dataclass(frozen=True)
class Order:
    """What all of a job's pieces share."""

    name: str  # unique, so that nothing of another job's is taken for this one's
    version: str
    options: Options
    tables: dict[str, list[File]]  # as tables_of() names them


@dataclass(frozen=True)
class Rows:
    statuses: list[int] = field(default_factory=lambda: [0, 0, 0, 0])
    lines: int = 0
    rows: bytes = b""
    error: str = ""  # why the file broke off
    backends: list[str] = field(default_factory=list)
    commented_out: int = 0
    empty_wrappers: int = 0
    counted: int = 0  # signatures or proofs
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Failure:
    """A worker's back end has failed, which another's may not."""

    worker: str
    cause: str


@dataclass
class _Kept:
    """What a worker keeps: its engine until a job needs other settings, and the last job with its tables."""

    lock: threading.Lock = field(default_factory=threading.Lock)
    engine: tuple[object, _core.Engine] | None = None
    job: tuple[str, _core.Job] | None = None


_KEPT: weakref.WeakKeyDictionary[Worker, _Kept] = weakref.WeakKeyDictionary()


def _check_version(version: str) -> None:
    if version != _core.version:
        raise _core.BackendError(f"a worker has pairslice {_core.version}, and the client has {version}")


def _change_in(file: File) -> str:
    try:
        same = Stamp.of(file.path).fits(file.stamp)
    except OSError as error:
        return error.strerror or str(error)
    return "" if same else "it has changed during the run, or differs between workers"


def changes_in(files: list[File]) -> list[str]:
    return [_change_in(file) for file in files]


def _survey_one(path: str, options: Options) -> File:
    try:
        stamp = Stamp.of(path)
    except OSError as error:
        return File(path, error=error.strerror or str(error))
    try:
        cut = _core.first_cut(job_of(options), formats_of(options), os.fsencode(path))
    except OSError:
        cut = None  # reading it whole gives the records before the error, and then the error
    return File(path, stamp, cut)


def survey(version: str, paths: list[str], options: Options) -> list[File]:
    """Looks at the files from a worker, since the client need not be able to read them."""
    _check_version(version)
    return [_survey_one(path, options) for path in paths]


def _load_job(engine: _core.Engine, order: Order) -> _core.Job:
    job = job_of(order.options)
    paths = {name: [os.fsencode(file.path) for file in files] for name, files in order.tables.items()}
    if order.options.genesis_validators_root is not None:
        job.read_config(paths["config"][0], root_of(order.options.genesis_validators_root))
    if order.options.command == "beacon":
        job.set_context(engine.read_context(paths["keys"], paths["committees"], paths["sync_committees"]))
    elif order.options.command in ("groth16", "kzg"):
        given = {
            name: getattr(order.options, name) for name in (*OWN_OPTIONS[order.options.command], "exact")
        }
        job, _ = resolve(
            engine, order.options.command, given | {name: own[0] for name, own in paths.items() if own}
        )
    elif paths["keys"]:
        job.set_keys(engine.read_keys(job, paths["keys"]))
    for file in (file for files in order.tables.values() for file in files):
        if change := _change_in(file):
            raise OSError(f"{file.path}: {change}")
    return job


def _prepare(worker: Worker, order: Order) -> tuple[_core.Engine, _core.Job]:
    options = order.options
    kept = _KEPT.setdefault(worker, _Kept())
    settings = options.backend, tuple(options.devices), options.threads or worker.state.nthreads
    with kept.lock:
        if kept.engine is None or kept.engine[0] != settings:
            kept.engine = settings, make_engine(options.backend, options.devices, settings[2])
        if kept.job is None or kept.job[0] != order.name:
            kept.job = order.name, _load_job(kept.engine[1], order)
        return kept.engine[1], kept.job[1]


def run_piece(order: Order, file: File, begin: int, end: int) -> Rows | Failure:
    _check_version(order.version)
    worker = get_worker()
    key = worker.get_current_task()

    def cancelled() -> bool:
        task = worker.state.tasks.get(key)
        return task is None or task.state == "cancelled"

    if file.error:
        return Rows(error=file.error)
    try:
        engine, job = _prepare(worker, order)
        made = engine.run_piece(job, formats_of(order.options), os.fsencode(file.path), begin, end, cancelled)
    except _core.BackendError as error:
        # An engine never uses a device again that has failed, even for a passing lack of memory.
        with _KEPT[worker].lock:
            _KEPT[worker].engine = None
        return Failure(worker.address, str(error))
    if change := _change_in(file):
        return Rows(error=change)
    return Rows(*made, engine.take_warnings())
