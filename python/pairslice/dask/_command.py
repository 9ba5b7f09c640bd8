"""The command `pairslice-dask`."""

import argparse
import dataclasses
import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from distributed import Client, LocalCluster
from distributed.comm.core import CommClosedError

from .. import _core
from ._client import run
from ._options import INPUT_FORMATS, OPERATIONS, OUTPUT_FORMATS, Options
from ._output import refuse_if_input

EPILOG = (
    "Other flags, the results and the exit status are those of pairslice. Every worker must see the files "
    "under the same paths. A worker's verdicts are believed, and a scheduler must not face an open network."
)


def _count(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) > 0):
        raise argparse.ArgumentTypeError("expected a whole number from 1 up")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "pairslice-dask",
        description="Run a job over files on a Dask cluster.",
        epilog=EPILOG,
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("--version", action="version", version=f"pairslice-dask {_core.version}")
    add("command", choices=OPERATIONS)
    add(
        "files", nargs="+", metavar="FILE", help="plain JSON Lines is split by bytes, and other input by file"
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
    for name in ("--curve", "--scheme", "--backend"):
        add(name, metavar="NAME")
    add("--device", dest="devices", action="append", metavar="ID")
    add("--dst", metavar="TEXT")
    add("--keys", metavar="FILE")
    add("--input-format", choices=INPUT_FORMATS)
    add("--format", choices=OUTPUT_FORMATS)
    add("--output", metavar="FILE", help="it is named FILE.partial until the job is done")
    for name in ("--exact", "--possession", "--failures-only", "--fail-fast", "--quiet"):
        add(name, action="store_true")
    return parser


def _report(message: object) -> None:
    print(f"pairslice-dask: {message}", file=sys.stderr)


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
    threads = arguments.threads or 1
    with (
        LocalCluster(
            n_workers=arguments.workers or max(_core.usable_cores() // threads, 1),
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
            memory_limit=0,
            # A terminal sends Ctrl-C to the workers too. This process stops them.
            preload=["import signal\nsignal.signal(signal.SIGINT, signal.SIG_IGN)"],
            silence_logs=logging.CRITICAL,
        ) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


def _run(arguments: argparse.Namespace) -> int:
    given = {field.name: getattr(arguments, field.name) for field in dataclasses.fields(Options)}
    options = Options(**{name: value for name, value in given.items() if value is not None})
    inputs = [*arguments.files, *([options.keys] if options.keys else [])]
    to_file = arguments.output not in (None, "", "-")
    if not to_file:
        refuse_if_input("standard output", os.fstat(1), inputs)
    with _connect(arguments) as client:
        if to_file:
            summary = run(client, options, arguments.files, arguments.output)
        else:
            with open(1, "wb", closefd=False) as output:
                summary = run(client, options, arguments.files, output)
    for message in [*(f"warning: {warning}" for warning in summary.warnings), *summary.errors]:
        _report(message)
    if summary.records and not arguments.quiet:
        _report(summary)
    return summary.exit_code


def main() -> int:
    arguments = _parser().parse_intermixed_args()
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # what ends the job is reported below
    try:
        return _run(arguments)
    except KeyboardInterrupt:
        _report("interrupted")
        return 130
    except CommClosedError as error:
        _report(f"the cluster failed: {error}")
        return 3
    except (ValueError, OSError) as error:
        _report(error)
        return 2
    except Exception as error:  # a back end, or the cluster itself; 1 would read as a verdict
        _report(error if isinstance(error, _core.BackendError) else f"the cluster failed: {error}")
        return 3
