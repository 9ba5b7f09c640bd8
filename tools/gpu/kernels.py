"""What tools/gpu/model.py must know about each device kernel: which of its functions run how often."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

# By the chain of inlined functions that an instruction comes from: how many warps of a block run it, over all
# the times that they do. The longest key that is part of a chain counts, and of equally long ones the
# innermost.
WarpRuns = dict[str, float]


@dataclass(frozen=True)
class Job:
    programs: dict[str, int]  # runs for each record
    target: int = 0  # records a second


@dataclass(frozen=True)
class Kernel:
    curve: str
    lanes: int
    threads: int
    jobs: dict[str, Job]
    # From the number of each operation, with "terms" for those of sums and "squarings" for `frobenius`.
    warp_runs: Callable[[Counter[str]], WarpRuns]
    # The passes through the load and store unit that an access of 128 bytes takes, where that is more than
    # one because of bank conflicts or alignment.
    passes: dict[str, float]
    # The parts whose only global accesses fetch the program, a few kilobytes that all blocks share.
    fetching: set[str]


def gf2m1223_runs(ops: Counter[str]) -> WarpRuns:
    products = ops["multiply"]
    transfers = ops["load"] + ops["store"] + ops["load_bit"] + ops["store_bit"]
    masks = ops["select"] + ops["add_monomial"] + ops["logic"] + ops["coefficient"] + 2 * ops["is_zero"]
    instructions = ops.total() - ops["terms"] - ops["squarings"]
    phases = instructions + 9 * products + ops["squarings"] + ops["root"] + ops["is_zero"]
    return {
        "run_program": 3 * phases,
        "advance": 3 * instructions,
        "multiply_phase": 3 * 10 * products,
        "expand": 3 * 3 * products,
        "add_limbs": 3 * products,
        "leaf": 3 * 3 * products,
        "combine": 2 * 3 * products,
        "place_high": 2 * products,
        "place_low": 2 * products,
        "add_middle": 2 * 2 * products,
        "reduce": 3 * products,
        "sum": 3 * ops["sum"],
        "sum/add_own": max(ops["terms"] - ops["sum"], 0),  # three copies on three warps
        "map_phase": 3 * (ops["frobenius"] + ops["squarings"] + 2 * ops["root"]),
        "copy_to_local": 3 * (ops["frobenius"] + ops["root"]),
        "square": 3 * ops["squarings"],
        "square/write_own": 3 * ops["frobenius"],
        "root": 3 * ops["root"],
        "mask_phase": 3 * masks,
        "transfer": 3 * transfers,
        "load": 2 * ops["load"],
        "store": 2 * ops["store"],
    }


# By the name of the fat binary.
KERNELS = {
    "gf2m1223": Kernel(
        curve="ss2-1223",
        lanes=32,
        threads=96,
        jobs={
            "pair": Job({"decode1": 1, "decode2": 1, "miller": 1, "finish": 1}, target=200_000),
            "verify --exact": Job(
                {"decode1": 1, "decode2": 1, "hash": 1, "miller": 2, "multiply": 1, "finish": 1}
            ),
        },
        warp_runs=gf2m1223_runs,
        passes={
            "expand LDG": 3,
            "add_limbs LDG": 3,
            "square LDS": 2,
            "root LDS": 2,
            "load STG": 32,
            "store LDG": 32,
        },
        fetching={"run_program", "advance", "multiply_phase", "map_phase", "transfer"},
    )
}
