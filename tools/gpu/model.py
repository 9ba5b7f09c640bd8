"""Reports each device kernel's spills, and models its rate on an H100 from its compiled sm_90 code.

Each unit of the chip gives a bound, and the model is the lowest. It assumes that other blocks hide every
wait, so it is a ceiling. Exits with 1 if a kernel spills on sm_90, or a modelled rate misses its target.
"""

import argparse
import re
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path

import sass

from kernels import KERNELS, UNMODELLED, Job, Kernel, WarpRuns

ARCHITECTURE = "sm_90"
MULTIPROCESSORS = 132  # of an H100 SXM
CLOCK = 1.755e9
WARP_BYTES = 128
# What the whole chip does in a second. Device memory is charged for all data, as if there were no cache.
CAPACITY = {
    "issue": 4 * MULTIPROCESSORS * CLOCK,
    "logic": 2 * MULTIPROCESSORS * CLOCK,
    "multiply-add": 2 * MULTIPROCESSORS * CLOCK,
    "load-store": MULTIPROCESSORS * CLOCK,
    "memory": 3.0e12,
}
# These take an issue slot alone. Whatever is not listed anywhere is charged to the logic unit.
CONTROL = re.compile(r"U[A-Z]|BRA|BRX|BAR|BSSY|BSYNC|EXIT|WARPSYNC|LDC|S2R|S2UR|R2UR")


def count_operations(census: str, kernel: Kernel, job: Job) -> Counter[str]:
    ops: Counter[str] = Counter()
    seen = set()
    for curve, program, operation, sources, value, runs in map(str.split, census.splitlines()):
        times = int(runs) * job.programs.get(program, 0) if curve == kernel.curve else 0
        seen.add((curve, program))
        ops[operation] += times
        ops["terms"] += times * int(sources) if operation in ("sum", "combine", "wide_sum", "reduce") else 0
        ops["powers"] += times * int(value) if operation in ("frobenius", "square") else 0
        ops["complex_square"] += times if (operation, sources) == ("complex_product", "2") else 0
    if missing := [program for program in job.programs if (kernel.curve, program) not in seen]:
        raise SystemExit(f"the census lacks {missing}")
    return ops


def part_of(instruction: sass.Instruction, runs: WarpRuns) -> str:
    """Code from no known function is charged to the part that runs most."""
    chain = "/" + "/".join(instruction.functions) + "/"
    keys = [key for key in runs if f"/{key}/" in chain]
    if not keys:
        return max(runs, key=runs.__getitem__)
    return max(keys, key=lambda key: (key.count("/"), chain.rindex(f"/{key}/")))


def demands(opcode: str, part: str, kernel: Kernel) -> dict[str, float]:
    """What one warp's run of an instruction asks of each unit."""
    name, *modifiers = opcode.split(".")
    if name in ("LDS", "STS", "LDG", "STG", "LDL", "STL"):
        words = 4 if "128" in modifiers else 2 if "64" in modifiers else 1
        passes = words * kernel.passes.get(f"{part} {name}", 1)
        on_chip = name.endswith("S") or part in kernel.fetching
        return {"issue": 1, "load-store": passes, "memory": 0 if on_chip else words * WARP_BYTES}
    if CONTROL.match(name):
        return {"issue": 1}
    if name == "IMAD":
        return {"issue": 1, "multiply-add": 2 if "WIDE" in modifiers else 1}
    return {"issue": 1, "logic": 1}


def model(code: list[sass.Instruction], kernel: Kernel, ops: Counter[str], verbose: bool) -> dict[str, float]:
    """The records a second that each unit allows."""
    runs = kernel.warp_runs(ops)
    loads: dict[str, defaultdict[str, float]] = {part: defaultdict(float) for part in runs}
    for instruction in code:
        part = part_of(instruction, runs)
        for unit, amount in demands(instruction.opcode, part, kernel).items():
            loads[part][unit] += amount * runs[part]
    if unmatched := [part for part, load in loads.items() if runs[part] and not load]:
        raise SystemExit(f"no compiled code comes from {unmatched}: bring kernels.py up to date")

    totals = {unit: sum(load[unit] for load in loads.values()) for unit in CAPACITY}
    if verbose:
        products = ops["multiply"] + ops["product"] + 3 * ops["complex_product"] - ops["complex_square"]
        print(f"    {'for each multiplication':<26}" + "".join(f"{unit:>14}" for unit in CAPACITY))
        for part, load in [*loads.items(), ("total", totals)]:
            print(f"    {part:<26}" + "".join(f"{load[unit] / products:>14,.0f}" for unit in CAPACITY))
    return {unit: kernel.lanes * CAPACITY[unit] / total for unit, total in totals.items() if total}


def report(fatbin: Path, census: str, verbose: bool) -> bool:
    used = sass.resources(fatbin)
    print(fatbin.stem)
    for architecture, needs in used.items():
        memory = f"{needs.shared} bytes shared, {needs.stack} bytes spilled"
        print(f"  {architecture:<7}{needs.registers} registers, {memory}")
    if ARCHITECTURE not in used:
        raise SystemExit(f"the build has no {ARCHITECTURE} cubin")
    good = used[ARCHITECTURE].stack == 0
    if fatbin.stem in UNMODELLED:
        return good

    kernel = KERNELS[fatbin.stem]
    code = sass.instructions(fatbin, ARCHITECTURE)
    for name, job in kernel.jobs.items():
        bounds = model(code, kernel, count_operations(census, kernel, job), verbose)
        rate = min(bounds.values())
        verdict = (
            f" (target {job.target:,}: {'met' if rate >= job.target else 'MISSED'})" if job.target else ""
        )
        print(f"  {kernel.curve} {name}: modelled {rate:,.0f} records/s on an H100{verdict}")
        print(
            "    bounds: "
            + ", ".join(f"{unit} {bounds[unit]:,.0f}" for unit in sorted(bounds, key=bounds.__getitem__))
        )
        good = good and rate >= job.target
    return good


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("--verbose", action="store_true", help="show each function's share")
    options = parser.parse_args()
    fatbins = sorted((options.build / "generated" / "cuda").glob("*.fatbin"))
    if {fatbin.stem for fatbin in fatbins} != KERNELS.keys() | UNMODELLED:
        raise SystemExit(
            f"kernels.py describes {[*KERNELS, *UNMODELLED]}, but the build has {[f.stem for f in fatbins]}"
        )
    census = subprocess.check_output([options.build.resolve() / "census"], text=True)
    verdicts = [report(fatbin, census, options.verbose) for fatbin in fatbins]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
