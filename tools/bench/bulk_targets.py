"""The speed targets of Python, Dask and resumable runs. Needs the wheel; every result is checked."""

import argparse
import gzip
import json
import os
import signal
import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path

from distributed import Client, LocalCluster
from harness import CORES, Harness, report

import pairslice
import pairslice.dask

CURVE = "bls12-381"


def python_against_command(bench: Harness, name: str, path: Path) -> None:
    records = [json.loads(line) for line in path.read_text().splitlines()]
    columns = [[bytes.fromhex(r[field]) for r in records] for field in ("pubkey", "message", "signature")]

    def in_python() -> float:
        start = time.perf_counter()
        results = pairslice.Engine(threads=len(CORES), cache=False).verify(*columns, curve=CURVE)
        seconds = time.perf_counter() - start
        if len(results) != len(records) or not results.passed.all():
            raise SystemExit("Python got a wrong result")
        return seconds / len(records)

    command, python = bench.best(partial(bench.run, "verify", path, threads=len(CORES)), in_python)
    report(f"Python's rate over the command's, {name}", command / python, "x", least=0.95, note=rate(python))


def rate(seconds: float) -> str:
    return f"{1 / seconds:,.0f} records/s"


def on_cluster(client: Client, path: Path, count: int) -> float:
    options = pairslice.dask.Options("verify", curve=CURVE)
    summary = pairslice.dask.run(client, options, [path], path.with_suffix(".out"))
    if not summary or summary.records != count:
        raise SystemExit("the cluster got a wrong result")
    return summary.seconds / count


def clusters(bench: Harness, path: Path, count: int) -> None:
    local = partial(
        LocalCluster,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
    )
    with local(n_workers=1) as small, local(n_workers=2) as large, Client(small) as one, Client(large) as two:
        single, double, alone, threaded = bench.best(
            partial(on_cluster, one, path, count),
            partial(on_cluster, two, path, count),
            partial(bench.run, "verify", path),
            partial(bench.run, "verify", path, threads=2),
        )
    report("Two workers over one", single / double, "x", least=1.7, note=rate(double))
    report("One worker over the command on one thread", alone / single, "x")
    report("The command, two threads over one", alone / threaded, "x")


def resuming(bench: Harness, path: Path) -> None:
    plain, resumable = bench.best(
        partial(bench.run, "verify", path), partial(bench.run, "verify", path, "--resume")
    )
    report("Time with --resume over without", resumable / plain, "x")


def skipping(bench: Harness, path: Path) -> None:
    """The last shard of very many is empty, so all its time goes to passing over records."""
    packed = path.with_suffix(".gz")
    packed.write_bytes(gzip.compress(path.read_bytes(), 1))

    def skip(file: Path) -> float:
        start = time.perf_counter()
        bench.pinned(bench.command, "verify", *bench.flags, "--shard", "999999999/999999999", str(file))
        return (time.perf_counter() - start) / bench.records

    plain, compressed = bench.best(partial(skip, path), partial(skip, packed))
    report("Passing over a record", plain * 1e6, "us")
    report("Passing over a record in gzip", compressed * 1e6, "us")


def interrupting(bench: Harness, path: Path) -> None:
    waits = []
    for _ in range(5):
        command = [
            bench.command,
            "verify",
            *bench.flags,
            "--output",
            f"{path}.stopped",
            "--resume",
            str(path),
        ]
        with subprocess.Popen([*command, "--exact"], stderr=subprocess.DEVNULL) as child:
            time.sleep(1)
            start = time.perf_counter()
            child.send_signal(signal.SIGINT)
            if child.wait() != -signal.SIGINT:
                raise SystemExit("the run was not interrupted")
            waits.append(time.perf_counter() - start)
    report("Ctrl-C, the slowest of five", max(waits), "s", most=1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--records", type=int, default=100_000)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PAIRSLICE_CACHE_DIR"] = folder
        bench = Harness(arguments.build.resolve(), Path(folder), CURVE, arguments.records, arguments.rounds)
        distinct, one_message = bench.sample("verify", 0), bench.sample("verify", 0, "--same-message")
        print(f"{CURVE}, {bench.records:,} records, best of {bench.rounds}", flush=True)
        python_against_command(bench, "distinct", distinct)
        python_against_command(bench, "one message", one_message)
        if len(CORES) > 1:
            clusters(bench, bench.head(distinct, bench.records // 4), bench.records // 4)
        resuming(bench, bench.head(one_message, bench.records // 2))
        skipping(bench, distinct)
        interrupting(bench, distinct)


if __name__ == "__main__":
    main()
