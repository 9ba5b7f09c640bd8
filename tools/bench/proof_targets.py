"""Measures Groth16 beside mcl and blst, and KZG beside c-kzg, on one thread and from files.

The things compared take turns, and the best run of each counts. A miss is reported, and is no error.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from harness import Harness, describe_machine, report

BASELINES = Path(__file__).resolve().parents[1] / "baselines"
GROTH16_TARGETS = {"bn254": {"avx512": 3, "avx2": 1.4}, "bls12-381": {"avx512": 2.5, "avx2": 1.3}}
# By the baseline's name for the work: our form, how many records, and the targets.
KZG_TARGETS: dict[str, tuple[str, int, dict[str, float]]] = {
    "point": ("point", 8192, {"avx512": 14, "avx2": 7}),
    "blob": ("blob", 1024, {"avx512": 4, "avx2": 2}),
    "cell": ("cell", 8192, {"avx512": 2, "avx2": 1.1}),
    "commitment": ("blob", 1024, {"avx512": 100, "avx2": 50}),
}


def compare(
    bench: Harness,
    name: str,
    baseline: list[str],
    targets: dict[str, float],
    job: str,
    path: Path,
    *flags: str,
) -> None:
    _, usable = describe_machine(bench.build, bench.curve)
    backends = [backend for backend in targets if backend in usable]
    theirs, *times = bench.best(
        lambda: float(bench.pinned(*baseline).split()[-1]) / 1e6,
        *(partial(bench.run, job, path, *flags, "--backend", backend) for backend in backends),
    )
    for backend, ours in zip(backends, times, strict=True):
        note = f"{ours * 1e6:.0f} us against {theirs * 1e6:.0f} us"
        report(f"{name} on {backend}", theirs / ours, "x", least=targets[backend], note=note)


def peak_memory(bench: Harness, job: str, path: Path, *flags: str) -> float:
    """In MiB."""
    note = bench.folder / "memory"
    bench.run(job, path, *flags, wrapper=("time", "--quiet", "--format=%M", f"--output={note}"))
    return int(note.read_text()) / 1024


def report_costs(bench: Harness, job: str, good: Path, bad: Path, milliseconds: int, *flags: str) -> None:
    run = partial(bench.run, job)
    split, exact = bench.best(partial(run, bad, *flags), partial(run, bad, *flags, "--exact"))
    report("only bad proofs, over --exact", split / exact, "x", most=1.5)
    (seconds,) = bench.best(partial(run, bench.head(good, 1), *flags), more=3)
    report("one record, from start-up", seconds * 1e3, "ms", most=milliseconds)


def groth16(bench: Harness, baseline: list[str]) -> None:
    key = str(bench.folder / "key.json")
    flags = ["--key", key]

    def sample(invalid: float) -> Path:
        path = bench.folder / f"proofs-{invalid}.jsonl"
        shape = (
            f"--curve {bench.curve} --inputs 4 --count {bench.records} --invalid {invalid} --quiet".split()
        )
        command = [bench.command, "sample", "groth16", *shape, "--key-output", key, "--force"]
        subprocess.run([*command, "--output", path], check=True)
        return path

    good, few_bad, bad = sample(0), sample(0.001), bench.head(sample(1), 512)
    compare(bench, f"{bench.curve} proof", baseline, GROTH16_TARGETS[bench.curve], "groth16", good, *flags)
    clean, mixed = bench.best(*(partial(bench.run, "groth16", path, *flags) for path in (good, few_bad)))
    report("one bad proof in a thousand, over none", mixed / clean, "x", most=1.25)
    report_costs(bench, "groth16", good, bad, 30, *flags)
    # A longer run would also load the GPUs' drivers, to look for one.
    flags += "--device", "cpu"
    small, large = (
        peak_memory(bench, "groth16", bench.head(good, n * bench.records), *flags) for n in (1, 10)
    )
    report("memory at ten times the input", large / small, "x", note=f"{large:.0f} MiB")


def spoil(path: Path) -> Path:
    """Gives each record the proof of the one before."""
    records = [json.loads(line) for line in path.read_text().splitlines()]
    spoilt = path.with_name(f"bad-{path.name}")
    with spoilt.open("w") as file:
        for i, record in enumerate(records):
            wrong = {"proof": records[i - 1]["proof"], "expect": {"status": "invalid"}}
            print(json.dumps(record | wrong), file=file)
    return spoilt


def kzg(bench: Harness) -> None:
    for work, (form, count, targets) in KZG_TARGETS.items():
        bench.records = count
        good = bench.sample("kzg", 0, "--form", form)
        setup = bench.build / "ckzg" / "trusted_setup.txt"
        baseline = [sys.executable, str(BASELINES / "kzg_ckzg.py"), work, str(setup), "1"]
        if work == "commitment":
            compare(bench, "blob under --recompute", baseline, targets, "kzg", good, "--recompute")
            report(
                "memory for 10,000 blobs", peak_memory(bench, "kzg", bench.head(good, 10000)), "MiB", most=192
            )
        else:
            compare(bench, form, baseline, targets, "kzg", good)
            report_costs(bench, "kzg", good, spoil(bench.head(good, 128)), 100)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder with pairslice and the baselines")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    build = options.build.resolve()
    baselines = {
        "bn254": [sys.executable, str(BASELINES / "groth16_mcl.py"), str(build / "libgroth16_mcl.so")],
        "bls12-381": [str(build / "groth16_blst")],
    }
    for curve, baseline in baselines.items():
        print(f"Groth16 on {curve}, four inputs, best of {options.rounds}", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            groth16(Harness(build, Path(folder), curve, 8192, options.rounds), baseline)
    print(f"KZG, over c-kzg, best of {options.rounds}", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        kzg(Harness(build, Path(folder), "bls12-381", 0, options.rounds))


if __name__ == "__main__":
    main()
