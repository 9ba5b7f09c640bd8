"""Where the results go."""

import contextlib
import os
import stat
from collections.abc import Iterator, Sequence
from typing import BinaryIO

from .._core import UsageError


def refuse_if_input(name: str, output: os.stat_result, inputs: Sequence[str]) -> None:
    for path in inputs:
        with contextlib.suppress(OSError):
            if stat.S_ISREG(output.st_mode) and os.path.samestat(output, os.stat(path)):
                raise UsageError(f"{name} is also an input; write the results elsewhere")


@contextlib.contextmanager
def open_output(path: str, inputs: Sequence[str]) -> Iterator[BinaryIO]:
    """A regular file grows as FILE.partial, and takes its name only if the block raises nothing."""
    partial = path + ".partial"
    for name in (path, partial):
        if os.path.exists(name):
            refuse_if_input(name, os.stat(name), inputs)
    if os.path.lexists(path) and not stat.S_ISREG(os.lstat(path).st_mode):
        with open(path, "wb") as file:
            yield file
        return
    with open(partial, "wb") as file:
        with contextlib.suppress(FileNotFoundError):
            os.remove(path)
        yield file
        file.flush()
        os.fsync(file.fileno())
    os.replace(partial, path)
