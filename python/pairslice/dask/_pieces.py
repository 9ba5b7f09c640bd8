"""Keeps a window of a job's pieces on the cluster, and hands out their rows in order."""

import uuid
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from distributed import Client, Future
from distributed import TimeoutError as Timeout

from .. import _core
from ._worker import TO_THE_END, Failure, File, Order, Rows, run_piece

# Of pieces, for each worker: enough that none idles behind a slow piece, and few enough to bound memory.
WINDOW = 4
# For each of a worker's threads. The least is about half a batch of signatures, and the most a few seconds.
LEAST_PIECE, MOST_PIECE = 256 << 10, 4 << 20


@dataclass
class _Task:
    piece: tuple[int, int, int]  # the file's index, and a range of its bytes
    workers: set[str]  # that may run it; empty for any
    future: "Future[Rows | Failure]"


class Pieces:
    def __init__(self, client: Client, order: Order, files: list[File]) -> None:
        self.client = client
        self.order = order
        self.files = files
        self.threads: dict[str, int] = {}  # of the workers that have not failed
        self.failures: dict[str, str] = {}  # by worker

    def _find_workers(self) -> None:
        everyone: dict[str, int] = self.client.nthreads()
        self.threads = {worker: count for worker, count in everyone.items() if worker not in self.failures}
        if self.failures and not self.threads:
            raise _core.BackendError(next(iter(self.failures.values())))

    def _piece_bytes(self, left: int) -> int:
        """Pieces shrink towards the end of the job, so that the workers finish together."""
        threads = self.order.options.threads or min(self.threads.values(), default=1)
        share = left // (WINDOW * max(len(self.threads), 1))
        return self.order.options.piece_bytes or max(LEAST_PIECE * threads, min(share, MOST_PIECE * threads))

    def _cut(self) -> Iterator[tuple[int, int, int]]:
        left = sum(file.stamp.size for file in self.files)
        for index, file in enumerate(self.files):
            begin = 0
            while file.first_cut is not None:
                end = max(begin + self._piece_bytes(left - begin), file.first_cut)
                if end >= file.stamp.size:
                    break
                yield index, begin, end
                begin = end
            yield index, begin, TO_THE_END
            left -= file.stamp.size

    def _submit(self, piece: tuple[int, int, int]) -> _Task:
        index, begin, end = piece
        workers = set(self.threads) if self.failures else set()
        key = f"pairslice-{self.order.name}", uuid.uuid4().hex
        arguments = self.order, self.files[index], begin, end
        return _Task(
            piece, workers, self.client.submit(run_piece, *arguments, key=key, workers=workers or None)
        )

    def _await(self, task: _Task) -> Rows | None:
        """None if it must be submitted again: its worker has failed, or all that may run it have left."""
        while True:
            with suppress(Timeout):
                outcome: Rows | Failure = task.future.result(timeout=1 if task.workers else None)
                if isinstance(outcome, Rows):
                    return outcome
                self.failures[outcome.worker] = outcome.cause
                return None
            self._find_workers()
            if task.workers.isdisjoint(self.threads):
                return None

    def rows(self) -> Generator[tuple[int, Rows], None, None]:
        """Each piece's file and rows, in order. The scheduler computes again what a dead worker held."""
        pieces = self._cut()
        window: deque[_Task] = deque()
        try:
            while True:
                self._find_workers()
                room = WINDOW * max(len(self.threads), 1) - len(window)
                window += map(self._submit, islice(pieces, max(room, 0)))
                if not window:
                    return
                while (rows := self._await(window[0])) is None:
                    window[0].future.release()
                    self._find_workers()
                    window[0] = self._submit(window[0].piece)
                yield window.popleft().piece[0], rows
        finally:
            for task in window:
                task.future.release()
