"""Runs a job on a cluster, and joins its results in order."""

import os
import time
import uuid
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import BinaryIO

from distributed import Client, KilledWorker

from .. import _core
from .._beacon import Path
from .._results import Status
from ._options import Options, formats_of, job_of, tables_of
from ._pieces import Pieces
from ._worker import File, Order, changes_in, survey

FILES_IN_A_TASK = 256


def printable(message: object) -> str:
    """With its control characters escaped."""
    return _core.printable(str(message).encode(errors="backslashreplace"))


def _counted(count: int, thing: str = "record") -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"


@dataclass
class Summary:
    counts: dict[Status, int] = field(default_factory=lambda: dict.fromkeys(Status, 0))
    errors: list[str] = field(default_factory=list)
    """Of files that were unreadable, held no record or changed. The others were still read."""
    warnings: list[str] = field(default_factory=list)
    backends: list[str] = field(default_factory=list)
    seconds: float = 0
    stopped: bool = False
    """At the first failure, as `fail_fast` asks."""
    commented_out: int = 0
    """Records in comments, which get no result. A job that has stopped early does not count them."""
    empty_wrappers: int = 0
    """The same holds for these."""
    signatures: int = 0
    """In the records of `beacon`."""
    proofs: int = 0
    """In the records of `kzg`."""

    @property
    def records(self) -> int:
        return sum(self.counts.values())

    @property
    def exit_code(self) -> int:
        """The command's: 0 only if every file was read and every record passed."""
        return 2 if self.errors else int(any(count and not status for status, count in self.counts.items()))

    def __bool__(self) -> bool:
        return self.exit_code == 0

    def __str__(self) -> str:
        counts = ", ".join(f"{count} {status!s}" for status, count in self.counts.items() if count)
        return (
            f"{_counted(self.records)}: {counts or 'none'}; "
            f"{self.seconds:.2f} s, {self.records / max(self.seconds, 1e-9):.0f} records/s"
            + (f" on {'+'.join(self.backends)}" if self.backends else "")
            + (f"; {_counted(self.commented_out)} commented out" if self.commented_out else "")
            + (f"; {_counted(self.empty_wrappers, 'empty wrapper')}" if self.empty_wrappers else "")
            + (f"; {_counted(self.signatures, 'signature')}" if self.signatures else "")
            + (f"; {_counted(self.proofs, 'proof')}" if self.proofs else "")
            + ("; stopped at the first failure" if self.stopped else "")
        )


def _groups(count: int) -> list[slice]:
    return [slice(at, at + FILES_IN_A_TASK) for at in range(0, count, FILES_IN_A_TASK)]


class _Job:
    def __init__(self, client: Client, options: Options, names: list[str]) -> None:
        self.client = client
        self.options = options
        self.names = names
        tables = {option: self._survey(paths) for option, paths in tables_of(options).items()}
        for option, paths in tables_of(options).items():
            for path, file in zip(paths, tables[option], strict=True):
                if file.error:
                    raise OSError(printable(f"{path}: {file.error}"))
        self.pieces = Pieces(
            client, Order(uuid.uuid4().hex, _core.version, options, tables), self._survey(names)
        )
        self.errors: dict[int, str] = {}  # by file

    def _survey(self, names: list[str]) -> list[File]:
        # Not normalised: "link/.." is not "." to the system.
        paths = [os.path.join(os.getcwd(), name) for name in names]
        groups = (paths[group] for group in _groups(len(paths)))
        futures = [self.client.submit(survey, _core.version, g, self.options, pure=False) for g in groups]
        return [file for future in futures for file in future.result()]

    def _look_for_changes(self) -> None:
        """A file may change after its last piece has been read."""
        files = self.pieces.files
        futures = [self.client.submit(changes_in, files[group], pure=False) for group in _groups(len(files))]
        for index, change in enumerate(change for future in futures for change in future.result()):
            if change and not files[index].error:
                self.errors.setdefault(index, change)

    def write(self, write: Callable[[bytes], object], summary: Summary) -> None:
        job, formats = job_of(self.options), formats_of(self.options)
        several = len(self.names) > 1
        current, lines = 0, 0
        with closing(self.pieces.rows()) as results:
            for index, rows in results:
                if index != current:
                    current, lines = index, 0
                if index in self.errors:
                    continue
                if any(rows.statuses):
                    header = b"" if summary.records else _core.header(job, formats, several)
                    file = os.fsencode(self.names[index]) if several else b""
                    write(header + _core.number_rows(job, formats, rows.rows, summary.records, lines, file))
                lines += rows.lines
                for status, count in zip(Status, rows.statuses, strict=True):
                    summary.counts[status] += count
                summary.commented_out += rows.commented_out
                summary.empty_wrappers += rows.empty_wrappers
                if self.options.command == "kzg":
                    summary.proofs += rows.counted
                else:
                    summary.signatures += rows.counted
                summary.backends += (new for new in rows.backends if new not in summary.backends)
                summary.warnings += (new for new in rows.warnings if new not in summary.warnings)
                if rows.error:
                    self.errors[index] = rows.error
                if self.options.fail_fast and (
                    summary.counts[Status.INVALID] or summary.counts[Status.MALFORMED]
                ):
                    summary.stopped, summary.commented_out, summary.empty_wrappers = True, 0, 0
                    break
        self._look_for_changes()
        summary.errors += (printable(f"{self.names[i]}: {error}") for i, error in sorted(self.errors.items()))
        if not summary.records and not summary.errors:
            summary.errors.append("the input holds no record: its wrappers are empty")
        failures = self.pieces.failures.items()
        summary.warnings += (f"the worker {worker} was left out: {cause}" for worker, cause in failures)


def _run_job(
    client: Client, options: Options, names: list[str], write: Callable[[bytes], object], summary: Summary
) -> None:
    try:
        _Job(client, options, names).write(write, summary)
    except KilledWorker as error:
        deaths = f"{error.allowed_failures + 1} workers died while they held the same piece"
        raise _core.BackendError(f"{deaths}, which is Dask's limit of allowed-failures") from error
    except RuntimeError as error:
        if "deserialization of the task graph" not in str(error):
            raise
        raise _core.BackendError(
            "the scheduler cannot read the tasks; it needs the same release of pairslice as the workers"
        ) from error


def run(client: Client, options: Options, files: Sequence[Path], output: Path | BinaryIO) -> Summary:
    """Writes what the command would write for `files`, which every worker must see under the same paths.

    It waits for the cluster's first worker, and uses more as they come. An output that is named grows as
    FILE.partial, and takes its name only if every file was read.
    """
    if isinstance(files, str | bytes | os.PathLike):
        raise TypeError("files must be a sequence of paths; put a single one in a list")
    names = [os.fsdecode(file) for file in files]
    everything = [*names, *(path for paths in tables_of(options).values() for path in paths)]
    if not names or "-" in everything:
        raise _core.UsageError("workers read files, so name some; standard input is not one")
    start = time.monotonic()
    summary = Summary()
    if isinstance(output, str | os.PathLike):
        inputs = [os.fsencode(name) for name in everything]
        force = bool(options.force)
        file = _core.OutputFile(os.fsencode(output), inputs, job_of(options), force, summary.warnings.append)
        try:
            _run_job(client, options, names, file.write, summary)
            if not summary.errors:
                file.finish()
        finally:
            file.release()
    else:

        def write(data: bytes) -> None:
            output.write(data)
            output.flush()

        _run_job(client, options, names, write, summary)
    summary.seconds = time.monotonic() - start
    return summary
