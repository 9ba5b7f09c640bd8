"""Runs and times the command on files, and checks every result."""

import json
import os
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path
from typing import IO

CORES = sorted(os.sched_getaffinity(0))


def report(name: str, value: float, unit: str, *, least: float = 0, most: float = 0, note: str = "") -> None:
    target = f"at least {least:g}" if least else f"at most {most:g}" if most else ""
    verdict = "" if not target else "met" if (value >= least if least else value <= most) else "MISSED"
    print(f"  {name:<48}{value:>8.2f} {unit:<4}{target:<15}{verdict:<8}{note}", flush=True)


def describe_machine(build: Path, curve: str) -> tuple[str, set[str]]:
    """The CPU's name, and the back ends that can run the curve."""
    machine = json.loads(subprocess.check_output([build / "pairslice", "devices", "--json"]))
    return machine["cpu"], {d["backend"] for d in machine["devices"] if d["usable"] and curve in d["curves"]}


def check_result(job: list[str], number: int, record: str, result: str) -> None:
    if not json.loads(record)["expect"].items() <= json.loads(result).items():
        raise SystemExit(f"{' '.join(job)}: record {number} got the wrong result")


class Harness:
    def __init__(self, build: Path, folder: Path, curve: str, records: int, rounds: int) -> None:
        self.curve = curve
        self.flags = ["--curve", curve, "--quiet"]
        self.build = build
        self.command = str(build / "pairslice")
        self.folder = folder
        self.records = records
        self.rounds = rounds

    def sample(self, kind: str, invalid: float, *shape: str) -> Path:
        path = self.folder / f"{kind}-{invalid}{''.join(shape)}.jsonl"
        options = ["--count", str(self.records), "--invalid", str(invalid), "--output", str(path), *shape]
        subprocess.run([self.command, "sample", kind, *self.flags, *options], check=True)
        return path

    def pinned(self, *command: str) -> str:
        return subprocess.check_output(["taskset", "-c", str(CORES[-1]), *command], text=True)

    def bare_pairing(self, backend: str) -> float:
        options = f"--curve {self.curve} --backend {backend} --threads 1 --batch 1 --seconds 1".split()
        rows = json.loads(self.pinned(self.command, "bench", "--json", *options))["field"]
        return float(next(row["ns_per_element"] for row in rows if row["operation"] == "bare-pairing")) / 1e9

    def run(
        self, kind: str, path: Path, *options: str, threads: int = 1, wrapper: tuple[str, ...] = ()
    ) -> float:
        """Seconds a record, from start-up to exit, with a cold rate cache. Every result is checked."""
        output = self.folder / "results.jsonl"
        output.unlink(missing_ok=True)
        pin = ["taskset", "-c", ",".join(map(str, CORES[-threads:]))]
        job = [
            self.command,
            kind,
            *self.flags,
            "--threads",
            str(threads),
            "--output",
            str(output),
            *options,
            str(path),
        ]
        with tempfile.TemporaryDirectory() as cache:
            start = time.perf_counter()
            subprocess.run(
                [*wrapper, *pin, *job], env={**os.environ, "PAIRSLICE_CACHE_DIR": cache}, check=False
            )
            seconds = time.perf_counter() - start
        count = 0
        with path.open() as records, output.open() as results:
            for record, result in zip(records, results, strict=True):
                count += 1
                check_result(job, count, record, result)
        output.unlink()
        return seconds / count

    def longest_wait(self, kind: str, path: Path, rate: int) -> float:
        """Seconds from a record to its result, on one thread, from a pipe of `rate` records a second."""
        lines = path.read_text().splitlines(keepends=True)
        job = ["taskset", "-c", str(CORES[-1]), self.command, kind, *self.flags, "--threads", "1"]
        start = time.perf_counter()

        def feed(pipe: IO[str]) -> None:
            with pipe:
                for index, line in enumerate(lines):
                    time.sleep(max(start + index / rate - time.perf_counter(), 0))
                    print(line, end="", file=pipe, flush=True)

        waits = []
        with subprocess.Popen(job, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as child:
            assert child.stdin is not None and child.stdout is not None
            threading.Thread(target=feed, args=(child.stdin,), daemon=True).start()
            for index, (record, result) in enumerate(zip(lines, child.stdout, strict=True)):
                waits.append(time.perf_counter() - start - index / rate)
                check_result(job, index + 1, record, result)
        return max(waits)

    def best(self, *measures: Callable[[], float], more: int = 1) -> list[float]:
        rounds = [[measure() for measure in measures] for _ in range(self.rounds * more)]
        return [min(times) for times in zip(*rounds, strict=True)]

    def head(self, path: Path, count: int) -> Path:
        """The first records, starting over if there are too few."""
        part = self.folder / f"first-{count}-{path.name}"
        with part.open("w") as file:
            file.writelines(islice(cycle(path.read_text().splitlines(keepends=True)), count))
        return part
