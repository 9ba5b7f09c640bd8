"""The command `pairslice-dask`."""

import argparse
import atexit
import dataclasses
import logging
import signal
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import dask.config
from distributed import Client, LocalCluster, Security
from distributed.comm.core import CommClosedError

from .. import _core
from ._client import printable, run
from ._options import INPUT_FORMATS, OPERATIONS, OUTPUT_FORMATS, Options

EPILOG = (
    "Other flags, the results and the exit status are those of pairslice. Every worker must see the files "
    "under the same paths. A worker's verdicts are believed, and a scheduler must not face an open network. "
    "The local cluster uses TLS, with keys made for the run."
)


def _count(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) > 0):
        raise argparse.ArgumentTypeError("expected a whole number from 1 up")
    return int(text)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))

    def read(self, words: list[str]) -> argparse.Namespace:
        """All words after -- are names of files."""
        end = words.index("--") if "--" in words else len(words)
        for word in words[:end]:
            if word.startswith("--") and word.find("=") == len(word) - 1:
                self.error(f"{word} has no value; is a variable unset?")
        arguments = self.parse_intermixed_args(words[:end])
        arguments.files += words[end + 1 :]
        return arguments


def _parser() -> _Parser:
    parser = _Parser(
        "pairslice-dask",
        description="Run a job over files on a Dask cluster.",
        epilog=EPILOG,
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("--version", action="version", version=f"pairslice-dask {_core.version}")
    add("command", choices=OPERATIONS)
    add(
        "files", nargs="*", metavar="FILE", help="plain JSON Lines is split by bytes, and other input by file"
    )
    cluster = parser.add_mutually_exclusive_group().add_argument
    cluster("--scheduler", metavar="ADDRESS", help="as in tcp://HOST:8786; default: start a local cluster")
    cluster("--workers", type=_count, metavar="N", help="of the local cluster; default: enough for all cores")
    add(
        "--threads",
        type=_count,
        metavar="N",
        help="of each worker's engine; default: the worker's, or locally 1",
    )
    add("--piece-bytes", type=_count, metavar="N", help="the size of a task; default: to suit the cluster")
    for name in ("--curve", "--scheme", "--encoding", "--network", "--backend"):
        add(name, metavar="NAME")
    add("--device", dest="devices", action="append", metavar="ID")
    add("--dst", metavar="TEXT")
    for name in ("--keys", "--committees", "--sync-committees"):
        add(name, action="append", metavar="FILE")
    for name, value in (("--field", "NAME=PATH"), ("--set", "NAME=VALUE"), ("--keep", "PATH")):
        add(name, action="append", metavar=value)
    add("--records", metavar="PATH")
    add("--bytes", choices=("hex", "base64"))
    for name in ("--config", "--key", "--public", "--setup"):
        add(name, metavar="FILE")
    add("--genesis-validators-root", metavar="HEX")
    add("--only", metavar="PART,...")
    add("--at-epoch", type=int, metavar="N")
    add("--input-format", choices=INPUT_FORMATS)
    add("--format", choices=OUTPUT_FORMATS)
    add("--output", metavar="FILE", help="it is named FILE.partial until the job is done")
    for name in (
        "--exact",
        "--empty-dst",
        "--possession",
        "--allow-forgeable-key",
        "--recompute",
        "--failures-only",
        "--fail-fast",
        "--force",
        "--quiet",
    ):
        add(name, action="store_true")
    return parser


def _report(message: object) -> None:
    print(f"pairslice-dask: {printable(message)}", file=sys.stderr)


@contextmanager
def _connect(arguments: argparse.Namespace) -> Iterator[Client]:
    if arguments.scheduler is not None:
        try:
            client = Client(arguments.scheduler, set_as_default=False)
        except OSError as error:
            raise _core.BackendError(f"cannot reach the scheduler: {error}") from None
        with client:
            if not client.nthreads() and not arguments.quiet:
                _report("waiting for a worker")
            yield client
        return
    with _local_cluster(arguments) as cluster, Client(cluster, set_as_default=False) as client:
        yield client


@contextmanager
def _local_cluster(arguments: argparse.Namespace) -> Iterator[LocalCluster]:
    """Whoever reaches a scheduler or a worker can run code in it, and every user can reach loopback.

    So they speak only TLS, and serve no pages. Workers import from their folder, which is private too.
    """
    threads = arguments.threads or 1
    no_pages: dict[str, object] = {f"distributed.{part}.http.routes": [] for part in ("scheduler", "worker")}
    with (
        tempfile.TemporaryDirectory(prefix="pairslice-") as folder,
        dask.config.set({**no_pages, "temporary-directory": folder}),
        LocalCluster(
            n_workers=arguments.workers or max(_core.default_threads() // threads, 1),
            threads_per_worker=1,
            protocol="tls",
            security=Security.temporary(),
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
            memory_limit=0,
            # A terminal sends Ctrl-C to the workers too. This process stops them.
            preload=["import signal\nsignal.signal(signal.SIGINT, signal.SIG_IGN)"],
            silence_logs=logging.CRITICAL,
        ) as cluster,
    ):
        yield cluster


def _run(arguments: argparse.Namespace) -> int:
    given = {field.name: getattr(arguments, field.name) for field in dataclasses.fields(Options)}
    options = Options(**{name: value for name, value in given.items() if value is not None})
    if not arguments.files:
        raise _core.UsageError("name the files to read (see --help)")
    with _connect(arguments) as client:
        summary = run(client, options, arguments.files, arguments.output or "-")
    for message in [*(f"warning: {warning}" for warning in summary.warnings), *summary.errors]:
        _report(message)
    if summary.records and not arguments.quiet:
        _report(summary)
    return summary.exit_code


class _Terminated(KeyboardInterrupt):
    """SIGTERM, which ends a job as Ctrl-C does."""


def _on_sigterm(*_: object) -> None:
    raise _Terminated


def _die_of(number: signal.Signals) -> None:
    """A shell stops a script only for a command that died of the signal."""
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)


def main() -> int:
    if signal.getsignal(signal.SIGTERM) is not signal.SIG_IGN:
        signal.signal(signal.SIGTERM, _on_sigterm)
    arguments = _parser().read(sys.argv[1:])
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # what ends the job is reported below
    try:
        return _run(arguments)
    except KeyboardInterrupt as interrupt:
        _report("interrupted")
        number = signal.SIGTERM if isinstance(interrupt, _Terminated) else signal.SIGINT
        atexit._run_exitfuncs()
        _die_of(number)
        return 128 + number
    except CommClosedError as error:
        _report(f"the cluster failed: {error}")
        return 3
    except (ValueError, OSError) as error:
        _report(error)
        return 2
    except Exception as error:  # a back end, or the cluster itself; 1 would read as a verdict
        _report(error if isinstance(error, _core.BackendError) else f"the cluster failed: {error}")
        return 3
