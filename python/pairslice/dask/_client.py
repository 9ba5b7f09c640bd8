"""Cuts a job into pieces, keeps a window of them on the cluster, and joins their results in order."""

import os
import time
import uuid
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from itertools import islice
from typing import BinaryIO, TypeAlias

from distributed import Client, Future

from .. import _core
from .._results import Status
from ._options import Options, formats_of, job_of
from ._output import open_output
from ._worker import TO_THE_END, File, Order, Rows, run_piece, survey

Path: TypeAlias = str | os.PathLike[str]

FILES_IN_A_SURVEY = 256
# Of pieces, for each worker: enough that none idles behind a slow piece, and few enough to bound memory.
WINDOW = 4
# For each of a worker's threads. The least is about half a batch of signatures, and the most a few seconds.
LEAST_PIECE, MOST_PIECE = 256 << 10, 4 << 20


@dataclass
class Summary:
    counts: dict[Status, int] = field(default_factory=lambda: dict.fromkeys(Status, 0))
    errors: list[str] = field(default_factory=list)
    """Of files that were unreadable or held no record. The others were still read."""
    warnings: list[str] = field(default_factory=list)
    backends: list[str] = field(default_factory=list)
    seconds: float = 0
    stopped: bool = False
    """At the first failure, as `fail_fast` asks."""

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
            f"{self.records} record{'' if self.records == 1 else 's'}: {counts or 'none'}; "
            f"{self.seconds:.2f} s, {self.records / max(self.seconds, 1e-9):.0f} records/s"
            + (f" on {'+'.join(self.backends)}" if self.backends else "")
            + ("; stopped at the first failure" if self.stopped else "")
        )


class _Job:
    def __init__(self, client: Client, options: Options, names: list[str]) -> None:
        self.client = client
        self.options = options
        self.names = names
        self.threads: list[int] = []
        keys = None if options.keys is None else self._survey([os.fspath(options.keys)])[0]
        if keys is not None and keys.error:
            raise OSError(f"{options.keys}: {keys.error}")
        self.order = Order(uuid.uuid4().hex, _core.version, options, keys)
        self.files = self._survey(names)

    def _survey(self, names: list[str]) -> list[File]:
        # Not normalised: "link/.." is not "." to the system.
        paths = [os.path.join(os.getcwd(), name) for name in names]
        groups = (paths[at : at + FILES_IN_A_SURVEY] for at in range(0, len(paths), FILES_IN_A_SURVEY))
        futures = [self.client.submit(survey, _core.version, g, self.options, pure=False) for g in groups]
        return [file for future in futures for file in future.result()]

    def _piece_bytes(self, left: int) -> int:
        """Pieces shrink towards the end of the job, so that the workers finish together."""
        threads = self.options.threads or min(self.threads)
        share = left // (WINDOW * len(self.threads))
        return self.options.piece_bytes or max(LEAST_PIECE * threads, min(share, MOST_PIECE * threads))

    def _pieces(self) -> Iterator[tuple[int, int, int]]:
        left = sum(file.size for file in self.files)
        for index, file in enumerate(self.files):
            begin = 0
            while file.first_cut is not None:
                end = max(begin + self._piece_bytes(left - begin), file.first_cut)
                if end >= file.size:
                    break
                yield index, begin, end
                begin = end
            yield index, begin, TO_THE_END
            left -= file.size

    def results(self) -> Generator[tuple[int, Rows], None, None]:
        """Each piece's file and rows, in order. The scheduler computes again what a dead worker held."""
        pieces = self._pieces()
        window: deque[tuple[int, Future[Rows]]] = deque()
        try:
            while True:
                self.threads = list(self.client.nthreads().values()) or [1]
                for index, begin, end in islice(pieces, max(WINDOW * len(self.threads) - len(window), 0)):
                    key = f"pairslice-{self.order.name}", index, begin
                    task = self.client.submit(run_piece, self.order, self.files[index], begin, end, key=key)
                    window.append((index, task))
                if not window:
                    return
                rows = window[0][1].result()
                yield window.popleft()[0], rows
        finally:
            for _, task in window:
                task.release()

    def write(self, output: BinaryIO, summary: Summary) -> None:
        job, formats = job_of(self.options), formats_of(self.options)
        several = len(self.names) > 1
        current, lines, broken = 0, 0, False
        with closing(self.results()) as results:
            for index, rows in results:
                if index != current:
                    current, lines, broken = index, 0, False
                if broken:
                    continue
                name = self.names[index]
                if summary.records == 0 and any(rows.statuses):
                    output.write(_core.header(job, formats, several))
                file = os.fsencode(name) if several else b""
                output.write(_core.number_rows(job, formats, rows.rows, summary.records, lines, file))
                output.flush()
                lines += rows.lines
                for status, count in zip(Status, rows.statuses, strict=True):
                    summary.counts[status] += count
                summary.backends += (new for new in rows.backends if new not in summary.backends)
                summary.warnings += (new for new in rows.warnings if new not in summary.warnings)
                if rows.error:
                    summary.errors.append(f"{name}: {rows.error}")
                    broken = True
                if self.options.fail_fast and (
                    summary.counts[Status.INVALID] or summary.counts[Status.MALFORMED]
                ):
                    summary.stopped = True
                    return


def run(client: Client, options: Options, files: Sequence[Path], output: Path | BinaryIO) -> Summary:
    """Writes what the command would write for `files`, which every worker must see under the same paths.

    It waits for the cluster's first worker, and uses more as they come.
    """
    if isinstance(files, str | bytes | os.PathLike):
        raise TypeError("files must be a sequence of paths; put a single one in a list")
    names = [os.fsdecode(file) for file in files]
    if not names or "-" in names or options.keys == "-":
        raise _core.UsageError("workers read files, so name some; standard input is not one")
    start = time.monotonic()
    summary = Summary()
    with ExitStack() as stack:
        if isinstance(output, str | os.PathLike):
            inputs = names if options.keys is None else [*names, options.keys]
            output = stack.enter_context(open_output(os.fspath(output), inputs))
        _Job(client, options, names).write(output, summary)
    summary.seconds = time.monotonic() - start
    return summary
