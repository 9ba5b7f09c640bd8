"""The tasks. Each is a pure function of a file, so one that is lost with its worker can run again."""

import os
import stat
import threading
import weakref
from dataclasses import dataclass, field

from distributed import Worker, get_worker

from .. import _core
from .._jobs import make_engine
from ._options import Options, formats_of, job_of

TO_THE_END = 2**64 - 1


@dataclass(frozen=True)
class File:
    path: str
    size: int = 0
    modified: int = 0  # whole seconds, which file systems agree on
    first_cut: int | None = None  # None if it must be read whole
    error: str = ""


@dataclass(frozen=True)
class Order:
    """What all of a job's pieces share."""

    name: str  # unique, so that nothing of another job's is taken for this one's
    version: str
    options: Options
    keys: File | None


@dataclass(frozen=True)
class Rows:
    statuses: list[int] = field(default_factory=lambda: [0, 0, 0, 0])
    lines: int = 0
    rows: bytes = b""
    error: str = ""  # why the file broke off
    backends: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


@dataclass
class _Kept:
    """What a worker keeps: its engine until a job needs other settings, and the last job's table of keys."""

    lock: threading.Lock = field(default_factory=threading.Lock)
    engine: tuple[object, _core.Engine] | None = None
    keys: tuple[object, _core.KeyTable] | None = None


_KEPT: weakref.WeakKeyDictionary[Worker, _Kept] = weakref.WeakKeyDictionary()


def _check_version(version: str) -> None:
    if version != _core.version:
        raise _core.BackendError(f"a worker has pairslice {_core.version}, and the client has {version}")


def _stamp(path: str) -> tuple[int, int]:
    status = os.stat(path)
    if not stat.S_ISREG(status.st_mode):
        raise OSError("not a regular file")
    return status.st_size, int(status.st_mtime)


def _require_unchanged(file: File) -> None:
    if _stamp(file.path) != (file.size, file.modified):
        raise OSError("it has changed during the run, or differs between workers")


def _survey_one(path: str, options: Options) -> File:
    try:
        size, modified = _stamp(path)
    except OSError as error:
        return File(path, error=error.strerror or str(error))
    try:
        cut = _core.first_cut(job_of(options), formats_of(options), os.fsencode(path))
    except OSError:
        cut = None  # reading it whole gives the records before the error, and then the error
    return File(path, size, modified, cut)


def survey(version: str, paths: list[str], options: Options) -> list[File]:
    """Looks at the files from a worker, since the client need not be able to read them."""
    _check_version(version)
    return [_survey_one(path, options) for path in paths]


def _load_keys(engine: _core.Engine, job: _core.Job, file: File) -> _core.KeyTable:
    try:
        table = engine.read_keys(job, os.fsencode(file.path))
        _require_unchanged(file)
    except OSError as error:
        raise OSError(f"{file.path}: {error.strerror or error}") from None
    if table.bad == len(table):
        raise OSError(f"{file.path}: holds no valid key of this scheme; it needs one on each line, in hex")
    return table


def _prepare(worker: Worker, order: Order) -> tuple[_core.Engine, _core.Job, list[str]]:
    options, keys = order.options, order.keys
    job = job_of(options)
    warnings = []
    kept = _KEPT.setdefault(worker, _Kept())
    settings = options.backend, tuple(options.devices), options.threads or worker.state.nthreads
    with kept.lock:
        if kept.engine is None or kept.engine[0] != settings:
            kept.engine = settings, make_engine(options.backend, options.devices, settings[2])
        engine = kept.engine[1]
        if keys is not None:
            if kept.keys is None or kept.keys[0] != order.name:
                kept.keys = order.name, _load_keys(engine, job, keys)
            table = kept.keys[1]
            job.set_keys(table)
            if table.bad:
                count = f"{table.bad} of {len(table)} keys are bad"
                warnings.append(f"{keys.path}: {count}; records that use them are malformed")
    return engine, job, warnings


def run_piece(order: Order, file: File, begin: int, end: int) -> Rows:
    _check_version(order.version)
    worker = get_worker()
    key = worker.get_current_task()

    def cancelled() -> bool:
        task = worker.state.tasks.get(key)
        return task is None or task.state == "cancelled"

    if file.error:
        return Rows(error=file.error)
    engine, job, warnings = _prepare(worker, order)
    made = engine.run_piece(job, formats_of(order.options), os.fsencode(file.path), begin, end, cancelled)
    try:
        _require_unchanged(file)
    except OSError as error:
        return Rows(error=error.strerror or str(error))
    return Rows(*made, warnings + engine.take_warnings())
