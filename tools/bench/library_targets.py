"""Measures the libraries' targets of docs/performance.md: small calls beside blst, and tables in Python.

The things compared take turns, and the best run of each counts. A miss is reported, and is no error.
"""

import argparse
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from harness import CORES, Harness, describe_machine, report

# Over blst, by small_calls' names for the work.
TARGETS: dict[str, tuple[str, dict[str, float]]] = {
    "1": ("1 set", {"avx2": 0.9, "avx512": 1.5}),
    "8": ("8 distinct sets", {"avx2": 1.6, "avx512": 3}),
    "64": ("64 distinct sets", {}),
    "64-one-message": ("64 sets on one message", {"avx2": 1.5, "avx512": 2.5}),
    "1-aggregate": ("1 aggregate of 512 keys", {}),
    "64-aggregates": ("64 aggregates of 512 keys", {"avx2": 2, "avx512": 4}),
}
TO_PARQUET = """
import sys, pyarrow.json, pyarrow.parquet
pyarrow.parquet.write_table(pyarrow.json.read_json(sys.argv[1]).drop_columns("expect"), sys.argv[2])
"""
# Loading Python and its libraries takes the same time for any table, and is left out.
FROM_PARQUET = """
import sys, time, pairslice, pandas, pyarrow, pyarrow.parquet
start = time.perf_counter()
batches = pyarrow.parquet.ParquetFile(sys.argv[1]).iter_batches()
engine = pairslice.Engine(threads=int(sys.argv[2]))
results = pyarrow.table(engine.run_table("verify", batches, curve="bls12-381"))
print((time.perf_counter() - start) / len(results))
assert results["passed"].to_numpy().all()
"""


def small_calls(build: Path, backend: str, mode: str, cores: list[int]) -> dict[str, tuple[float, float]]:
    pin = ["taskset", "-c", ",".join(map(str, cores))]
    lines = subprocess.check_output([*pin, build / "small_calls", backend, mode], text=True).splitlines()
    return {name: (float(ours), float(other)) for name, ours, other in map(str.split, lines)}


def against_blst(build: Path, backend: str) -> None:
    times = small_calls(build, backend, "alone", CORES[-1:])
    for key, (name, targets) in TARGETS.items():
        ours, theirs = times[key]
        note = f"{ours:.0f} us against {theirs:.0f} us"
        report(
            f"{name} on {backend}, over blst", theirs / ours, "x", least=targets.get(backend, 0), note=note
        )


def overlapping(build: Path) -> None:
    times = small_calls(build, "auto", "together", CORES[-2:])
    for key, name, most in (
        ("beside", "1 set beside calls of 1,024, over alone", 2),
        ("singly", "64 calls from 16 threads, over one of 64", 2.5),
    ):
        mixed, plain = times[key]
        report(name, mixed / plain, "x", most=most, note=f"{mixed:.0f} us against {plain:.0f} us")


def tables(bench: Harness) -> None:
    records = bench.sample("verify", 0)
    parquet = bench.folder / "records.parquet"
    subprocess.run([sys.executable, "-c", TO_PARQUET, records, parquet], check=True)
    for threads in sorted({1, min(2, len(CORES))}):
        pin = ["taskset", "-c", ",".join(map(str, CORES[-threads:]))]
        python = [*pin, sys.executable, "-c", FROM_PARQUET, str(parquet), str(threads)]
        command, table = bench.best(
            partial(bench.run, "verify", records, threads=threads), partial(seconds_of, python)
        )
        note = f"{table * 1e6:.0f} us against {command * 1e6:.0f} us"
        report(
            f"Parquet's rate over the command's, {threads} threads",
            command / table,
            "x",
            least=0.95,
            note=note,
        )


def seconds_of(command: list[str]) -> float:
    return float(subprocess.check_output(command))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder with pairslice and small_calls")
    parser.add_argument("--records", type=int, default=40_000)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()

    build = options.build.resolve()
    cpu, usable = describe_machine(build, "bls12-381")
    print(f"The libraries on {cpu}", flush=True)
    for backend in ("avx512", "avx2"):
        if backend in usable:
            against_blst(build, backend)
        else:
            print(f"  {backend}: not measured, since this CPU cannot run it")
    overlapping(build)
    with tempfile.TemporaryDirectory() as folder:
        tables(Harness(build, Path(folder), "bls12-381", options.records, options.rounds))


if __name__ == "__main__":
    main()
