"""Reports each device kernel's spills, and models whole jobs on an H100 from the compiled sm_90 code.

A job is the launches and copies that the real host code makes of one batch. Each unit of the chip gives a
bound, and the model is the lowest, so it is a ceiling. Exits with 1 if a kernel spills on sm_90, or a figure
misses its target.
"""

import argparse
import json
import math
import re
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import h100
import sass
from costs import Costs

from kernels import KERNELS, MOST_INSTRUCTIONS, RHO_TARGET, UNMODELLED, Kernel

ARCHITECTURE = "sm_90"
JOB_NAMES = {"pair": "pair", "exact": "verify --exact", "verify": "verify, distinct signatures"}


@dataclass(frozen=True)
class Launch:
    blocks: float
    copied: float  # bytes
    cpu_seconds: float
    ops: Counter[str]


@dataclass(frozen=True)
class Census:
    """One batch."""

    records: int
    in_flight: int
    resident_blocks: int
    slot_bytes: int
    host_seconds: float
    serial_seconds: float  # the part of those that follow each other, whatever the threads
    launches: list[Launch]


def take_census(build: Path, name: str, job: str, threads: int) -> Census:
    found = json.loads(subprocess.check_output([build.resolve() / "census", name, job, str(threads)]))
    scale = found["batch"] / found["records"]
    launches = [
        Launch(
            scale * launch["blocks"],
            scale * (launch["uploaded"] + launch["downloaded"]),
            scale * launch["cpu_seconds"],
            Counter(launch["counts"]),
        )
        for launch in found["launches"]
    ]
    resident = found["blocks_per_unit"] * h100.MULTIPROCESSORS
    times = scale * found["host_seconds"], scale * found["serial_seconds"]
    return Census(found["batch"], found["batches"], resident, found["slot_bytes"], *times, launches)


def verdict(value: float, target: float) -> str:
    return f" (target {target:,.0f}: {'met' if value >= target else 'MISSED'})" if target else ""


def print_rate(title: str, unit: str, bounds: dict[str, float], target: float) -> bool:
    rate = min(bounds.values())
    print(f"  {title}: modelled {rate:,.0f} {unit}/s on an H100{verdict(rate, target)}")
    print(
        "    bounds: "
        + ", ".join(f"{name} {bounds[name]:,.0f}" for name in sorted(bounds, key=bounds.__getitem__))
    )
    return rate >= target


def print_parts(costs: Costs, runs: list[tuple[float, Counter[str]]]) -> None:
    parts = [(weight, costs.by_part(ops)) for weight, ops in runs]
    totals = {unit: sum(weight * costs.load(ops)[unit] for weight, ops in runs) for unit in h100.CAPACITY}
    print(f"    {'share of each unit':<26}" + "".join(f"{unit:>14}" for unit in totals))
    for part in costs.parts:
        shares = (sum(weight * load[part][unit] for weight, load in parts) / totals[unit] for unit in totals)
        print(f"    {part:<26}" + "".join(f"{share:>14.1%}" for share in shares))


def demand(costs: Costs, launch: Launch, census: Census) -> dict[str, float]:
    """The seconds of each unit's time that a launch takes."""
    seconds = {
        unit: launch.blocks * load / h100.CAPACITY[unit] for unit, load in costs.load(launch.ops).items()
    }
    waits = launch.blocks / census.resident_blocks * costs.seconds_alone(launch.ops)
    return seconds | {"waits": waits, "bus": launch.copied / h100.BUS_BYTES}


def print_host(costs: Costs, census: Census, rate: float, threads: int) -> None:
    """The planner leaves a launch to the CPU if one core would end it sooner."""
    narrow: list[float] = []
    chain = 0.0
    for launch in census.launches:
        seconds = demand(costs, launch, census)
        duration = (
            h100.LAUNCH_SECONDS + seconds.pop("bus") + max(costs.seconds_alone(launch.ops), *seconds.values())
        )
        if launch.cpu_seconds < duration:
            narrow.append(launch.cpu_seconds)
        else:
            chain += duration
    each = (census.host_seconds + sum(narrow)) / census.records
    # By Little's law, the rate is the records in flight over the time that a batch takes.
    in_flight = census.in_flight * census.records / (census.serial_seconds + sum(narrow) + chain)
    allowed = min(in_flight, threads / each)
    copied = sum(launch.copied for launch in census.launches) / census.records
    print(
        f"    a batch of {census.records:,}: {len(census.launches) - len(narrow)} launches in "
        f"{1e3 * chain:.0f} ms, {len(narrow)} narrow ones on the CPU, {copied:,.0f} bytes copied a record\n"
        f"    the host, timed here: {1e6 * each:.1f} us a record, so {math.ceil(rate * each)} cores feed the "
        f"device; the {census.in_flight} batches of {threads} threads allow {allowed:,.0f} records/s"
    )


def report_job(
    code: list[sass.Instruction], kernel: Kernel, job: str, census: Census, options: argparse.Namespace
) -> bool:
    """The device is charged for every launch, even those that the CPU would take."""
    longest = max(census.launches, key=lambda launch: launch.blocks * launch.ops["instructions"])
    costs = Costs(code, kernel, longest.ops)
    demands = [demand(costs, launch, census) for launch in census.launches]
    bounds = {unit: census.records / sum(seconds[unit] for seconds in demands) for unit in demands[0]}
    good = print_rate(f"{kernel.title}: {JOB_NAMES[job]}", "records", bounds, kernel.jobs[job])
    print_host(costs, census, min(bounds.values()), options.threads)
    if kernel.vertical:
        busy, far = (
            census.resident_blocks * census.slot_bytes * longest.ops[key] / 1e6
            for key in ("busy_slots", "far_slots")
        )
        print(
            f"    resident blocks of its longest launch: {far:.0f} MB of scratch, with 90% of the accesses "
            f"in {busy:.0f} MB; the L2 has {h100.L2_BYTES / 1e6:.0f} MB"
        )
    if options.verbose:
        print_parts(costs, [(launch.blocks, launch.ops) for launch in census.launches])
    return good


def report_rho(code: list[sass.Instruction], kernel: Kernel, verbose: bool) -> bool:
    shape = (Path(__file__).parents[2] / "kernels/rho/vertical_shape.h").read_text()
    ops = Counter(slices=int(re.findall(r"kMostSlices = (\d+)", shape)[0]))
    costs = Costs(code, kernel, ops)
    bounds = {unit: h100.WARP * h100.CAPACITY[unit] / load for unit, load in costs.load(ops).items()}
    good = print_rate(kernel.title, "steps", bounds, RHO_TARGET)
    if verbose:
        print_parts(costs, [(1, ops)])
    return good


def report(fatbin: Path, options: argparse.Namespace) -> bool:
    used = sass.resources(fatbin)
    print(fatbin.stem)
    for architecture, needs in used.items():
        memory = f"{needs.shared} bytes shared, {needs.stack} bytes spilled"
        print(f"  {architecture:<7}{needs.registers} registers, {memory}")
    if ARCHITECTURE not in used:
        raise SystemExit(f"the build has no {ARCHITECTURE} cubin")
    verdicts = [used[ARCHITECTURE].stack == 0]
    if fatbin.stem in UNMODELLED:
        return verdicts[0]

    kernel = KERNELS[fatbin.stem]
    code = sass.instructions(fatbin, ARCHITECTURE)
    if fatbin.stem == "gfp381":
        count = Costs(code, kernel, Counter(instructions=1)).instructions("compute/multiply")
        verdicts.append(count <= MOST_INSTRUCTIONS)
        outcome = "met" if verdicts[-1] else "MISSED"
        print(f"  a multiplication: {count} instructions (at most {MOST_INSTRUCTIONS}: {outcome})")
    if not kernel.jobs:
        verdicts.append(report_rho(code, kernel, options.verbose))
    for job in kernel.jobs:
        census = take_census(options.build, fatbin.stem, job, options.threads)
        verdicts.append(report_job(code, kernel, job, census, options))
    return all(verdicts)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("--threads", type=int, default=32, help="the host's, which set the batches' size")
    parser.add_argument("--verbose", action="store_true", help="show each function's share")
    options = parser.parse_args()
    fatbins = sorted((options.build / "generated" / "cuda").glob("*.fatbin"))
    if {fatbin.stem for fatbin in fatbins} != KERNELS.keys() | UNMODELLED:
        raise SystemExit(
            f"kernels.py describes {[*KERNELS, *UNMODELLED]}, but the build has {[f.stem for f in fatbins]}"
        )
    verdicts = [report(fatbin, options) for fatbin in fatbins]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
