"""Times `auto` beside stand-in GPUs, over `--device cpu` in the same run.

The stand-in answers records that repeat from memory, in the time that its options give it. Weighted batches
never repeat, so there it computes, on the job's own cores, and is only ever a slow device.
"""

import argparse
import tempfile
from functools import partial
from pathlib import Path

from harness import CORES, Harness, report

SIZES = (1, 100, 10_000, 100_000)
CARD = "units=8 blocks=8"
# On bls12-381 a full batch has 2,045 lanes, and a Miller loop about 11,000 phases.
REPLAYING = {
    "fast": f"{CARD} replay=100",
    "middling": f"{CARD} replay=4500",
    "weak": f"{CARD} replay=11000",
    "slow": f"{CARD} replay=100000",
    "slow to start": f"{CARD} replay=100 start=60000",
}
COMPUTING = {"slow": "units=1", "slow to start": "units=1 start=60000"}
DISTINCT_RECORDS = 16


def compare(harness: Harness, path: Path, job: list[str], devices: dict[str, str], sizes: list[int]) -> None:
    [driver] = harness.build.resolve().rglob("libstandin.so")

    def run(part: Path, device: str, *options: str) -> float:
        setting = (
            "env",
            f"PAIRSLICE_LIBCUDA={driver}",
            "PAIRSLICE_LIBOPENCL=./none",
            f"STANDIN_DEVICES={device}",
        )
        return harness.run(job[0], part, *job[1:], *options, threads=len(CORES), wrapper=setting)

    print(
        f"{harness.curve} {' '.join(job)}, {len(CORES)} threads: the time of auto over that of the CPU alone"
    )
    for size in sizes:
        part = harness.head(path, size)
        measures = [partial(run, part, device) for device in devices.values()]
        alone, *times = harness.best(
            partial(run, part, "", "--device", "cpu"), *measures, more=max(1, min(20, 20_000 // size))
        )
        for name, time in zip(devices, times, strict=True):
            report(
                f"{size:,} records, {name}",
                time / alone,
                "x",
                most=1.05,
                note=f"{1e3 * size * alone:,.1f} ms alone",
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder, with the stand-in driver")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--sizes", type=int, nargs="+", default=list(SIZES))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        few = Harness(options.build, Path(folder), "bls12-381", DISTINCT_RECORDS, options.rounds)
        compare(few, few.sample("pair", 0), ["pair"], REPLAYING, options.sizes)
        many = Harness(options.build, Path(folder), "bls12-381", max(options.sizes), options.rounds)
        compare(many, many.sample("verify", 0), ["verify"], COMPUTING, options.sizes)


if __name__ == "__main__":
    main()
