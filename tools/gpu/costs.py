"""Turns a kernel's compiled code into the cost of one run of each of its parts."""

from collections import Counter, defaultdict

import h100
import sass

from kernels import Kernel, WarpRuns

Load = defaultdict[str, float]  # by unit


def part_of(instruction: sass.Instruction, runs: WarpRuns) -> tuple[str, tuple[int, ...]]:
    """The part, and the lines that call it. Code of no known function goes to the part that runs most."""
    chain = "/" + "/".join(instruction.functions) + "/"
    keys = [key for key in runs if f"/{key}/" in chain]
    if not keys:
        return max(runs, key=runs.__getitem__), ()
    ends = {key: chain[: chain.rindex(f"/{key}/") + len(key) + 1].count("/") for key in keys}
    part = max(keys, key=lambda key: (ends[key], key.count("/")))
    return part, instruction.lines[: ends[part] - 1]


class Costs:
    def __init__(self, code: list[sass.Instruction], kernel: Kernel, typical: Counter[str]) -> None:
        self.kernel = kernel
        runs = kernel.warp_runs(typical)
        self.parts: dict[str, Load] = {part: defaultdict(float) for part in runs}
        callers: dict[str, set[tuple[int, ...]]] = defaultdict(set)
        products: Counter[str] = Counter()
        for instruction in code:
            part, lines = part_of(instruction, runs)
            name = instruction.opcode.partition(".")[0]
            passes = kernel.passes.get(f"{part} {name}", 1)
            for unit, amount in h100.demands(instruction.opcode, passes, part in kernel.fetching).items():
                self.parts[part][unit] += amount
            if lines:
                callers[part].add(lines)
            products[part] += name == "CLMAD" or bool(h100.WIDE.match(instruction.opcode))
        if unmatched := [part for part, load in self.parts.items() if runs[part] and not load]:
            raise SystemExit(f"no compiled code comes from {unmatched}: bring kernels.py up to date")

        for part, load in self.parts.items():
            copies = len(callers[part]) if kernel.vertical else 1
            if part in kernel.bodies:
                copies = products[part] // kernel.bodies[part]
            for unit in load:
                load[unit] /= max(copies, 1)
            if part in kernel.sectors:
                load["memory"] = kernel.sectors[part]

    def instructions(self, part: str) -> int:
        return round(self.parts[part]["issue"] * h100.SCHEDULERS)

    def by_part(self, ops: Counter[str]) -> dict[str, dict[str, float]]:
        runs = self.kernel.warp_runs(ops)
        return {
            part: {unit: runs[part] * load[unit] for unit in h100.CAPACITY}
            for part, load in self.parts.items()
        }

    def load(self, ops: Counter[str]) -> dict[str, float]:
        """What a block's run asks of each unit."""
        parts = self.by_part(ops).values()
        return {unit: sum(load[unit] for load in parts) for unit in h100.CAPACITY}

    def seconds_alone(self, ops: Counter[str]) -> float:
        """How long a block takes where no other hides its waits.

        A vertical kernel's warp has one scheduler, and waits for each instruction, term and slot. No slot in
        scratch is taken to be cached. Of a bitsliced block's three warps, only the busiest unit counts.
        """
        computing = [max(load[unit] for unit in h100.COMPUTING) for load in self.by_part(ops).values()]
        clocks = sum(computing) * h100.SCHEDULERS
        if not self.kernel.vertical:
            return clocks / 3 / h100.CLOCK
        fetches = 2 * ops["instructions"] + ops["gather"] + ops["add"] + ops["subtract"]
        waits = (fetches + ops["read_near"]) * h100.NEAR_LATENCY + ops["read_far"] * h100.FAR_LATENCY
        return (clocks + waits) / h100.CLOCK
