"""What tools/gpu/model.py must know about each device kernel: which of its functions run how often."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

# By the chain of inlined functions that an instruction comes from: how many warps of a block run it, over all
# the times that they do. The longest key that is part of a chain counts, and of equally long ones the
# innermost.
WarpRuns = dict[str, float]


@dataclass(frozen=True)
class Kernel:
    title: str
    # From the counts of tools/gpu/census/counts.cpp.
    warp_runs: Callable[[Counter[str]], WarpRuns]
    # The parts whose only global accesses fetch the program, a few kilobytes that all blocks share.
    fetching: set[str]
    # The jobs of tools/gpu/census/main.cpp, each with the least rate that the model may give.
    jobs: dict[str, int] = field(default_factory=dict)
    # The passes through the load and store unit that an access of 128 bytes takes, where that is more than
    # one because of bank conflicts or alignment.
    passes: dict[str, float] = field(default_factory=dict)
    # A vertical kernel's runs are spread evenly over the places that call a function.
    vertical: bool = False
    # The wide or carry-less multiplications in a loop's body, of which the compiler may keep copies.
    bodies: dict[str, int] = field(default_factory=dict)
    # The bytes that a run of a part moves in whole sectors, where its accesses fill only some of each.
    sectors: dict[str, int] = field(default_factory=dict)


def gf2m1223_runs(ops: Counter[str]) -> WarpRuns:
    products = ops["multiply"]
    transfers = ops["load"] + ops["store"] + ops["load_bit"] + ops["store_bit"]
    masks = ops["select"] + ops["add_monomial"] + ops["logic"] + ops["coefficient"] + 2 * ops["is_zero"]
    instructions = ops["instructions"]
    phases = instructions + 9 * products + ops["powers"] + ops["root"] + ops["is_zero"]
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
        "map_phase": 3 * (ops["frobenius"] + ops["powers"] + 2 * ops["root"]),
        "copy_to_local": 3 * (ops["frobenius"] + ops["root"]),
        "square": 3 * ops["powers"],
        "square/write_own": 3 * ops["frobenius"],
        "root": 3 * ops["root"],
        "mask_phase": 3 * masks,
        "transfer": 3 * transfers,
        "load": 2 * ops["load"],
        "store": 2 * ops["store"],
    }


def gf3m509_runs(ops: Counter[str]) -> WarpRuns:
    products = ops["multiply"]
    cubes = ops["powers"]
    maps = ops["frobenius"] + ops["root"]
    transfers = ops["load"] + ops["store"] + ops["load_bit"] + ops["store_bit"]
    searches = ops["is_zero"] + ops["sign"]
    instructions = ops["instructions"]
    phases = instructions + 11 * products + maps + 2 * (cubes + ops["root"]) + searches
    return {
        "run_program": 3 * phases,
        "advance": 3 * instructions,
        "multiply_phase": 3 * 12 * products,
        "expand": 3 * products,
        "subtract_limbs": products,
        "leaf": 3 * 3 * products,
        "combine": 3 * products,
        "place_high": products,
        "place_middle": products,
        "place_low": products,
        "product_quotient": 3 * products,
        "product_remainder": 3 * products,
        "multiply_phase/copy_from_local": 3 * products,
        "sum": 3 * ops["sum"],
        "sum/add_own": max(ops["terms"] - ops["sum"], 0),  # three copies on three warps
        "map_phase": 3 * 2 * (maps + cubes + ops["root"]),
        "copy_to_local": 3 * maps,
        "map_phase/copy_from_local": 3 * maps,
        "cube_quotient": 3 * cubes,
        "cube_remainder": 3 * cubes,
        "root_quotient": 3 * ops["root"],
        "root_remainder": 3 * ops["root"],
        "mask_phase": 3 * (ops["select"] + ops["add_monomial"] + 2 * searches),
        "transfer": 3 * transfers,
        "load": ops["load"],
        "store": ops["store"],
    }


def vertical_runs(ops: Counter[str]) -> WarpRuns:
    """Every later term of a sum is charged the copy that only a doubling makes."""
    return {
        "kernel": 1,
        "move_local_slots": 0,
        "run_program": ops["instructions"],
        "execute": ops["instructions"] - ops["loop"] - ops["end"],
        "gather": ops["gather"] + ops["add"] + ops["subtract"],
        "add_term": ops["add"] + ops["subtract"],
        "write_slot": ops["write_near"] + ops["write_far"],
        **{part: ops[part] for part in ("read_near", "read_far", "write_near", "write_far")},
        "transfer": ops["load"] + ops["store"] + ops["load_bit"] + ops["store_bit"],
        "masked": ops["select"] + ops["is_zero"] + ops["logic"],
        "compute/multiply": ops["multiply"],
        "square": ops["powers"],
    }


def prime_runs(ops: Counter[str]) -> WarpRuns:
    return vertical_runs(ops) | {
        "add_term/add": ops["add"],
        "add_term/subtract": ops["subtract"],
        "complex_square": ops["complex_square"],
        "complex_product": ops["complex_product"],
        "is_odd": ops["sign"],
    }


def clmad_runs(ops: Counter[str]) -> WarpRuns:
    return vertical_runs(ops) | {
        "root": ops["root"],
        "single_coefficient": ops["coefficient"] + ops["add_monomial"],
    }


def rho_runs(ops: Counter[str]) -> WarpRuns:
    """For one step of one lane in each thread. A warp takes as long as its longest jump."""
    inversions = 1 / ops["slices"]
    return {
        "kernel": inversions,
        "copy_table": 0,
        "step": 1,
        "forward": 1,
        "jump": 10,
        "backward": 1,
        "read_row": 4,
        "write_row": 2,
        "invert": 8 * inversions,
        "square_times": 129 * inversions,
    }


def prime_kernel(curve: str, words: int, jobs: dict[str, int]) -> Kernel:
    return Kernel(
        curve,
        prime_runs,
        VERTICAL_FETCHING,
        jobs,
        passes=VERTICAL_PASSES,
        vertical=True,
        bodies={"square": words * (words + 1) // 2 + words * words},
    )


BITSLICED_FETCHING = {"run_program", "advance", "multiply_phase", "map_phase", "transfer"}
VERTICAL_FETCHING = {"run_program", "execute", "gather", "write_slot"}
VERTICAL_PASSES = {"transfer LDG": 16.0, "transfer STG": 16.0}

# All are by the name of the fat binary. These are only checked for spills.
UNMODELLED = {"rho41", "rho83", "rho131", "gfr255", "gfr254", "toy60"}
KERNELS = {
    "gf2m1223": Kernel(
        "ss2-1223, bitsliced",
        gf2m1223_runs,
        BITSLICED_FETCHING,
        {"pair": 200_000},
        passes={
            "expand LDG": 3,
            "add_limbs LDG": 3,
            "square LDS": 2,
            "root LDS": 2,
            "load STG": 32,
            "store LDG": 32,
        },
    ),
    "gf2m1223_clmad": Kernel(
        "ss2-1223, clmad",
        clmad_runs,
        VERTICAL_FETCHING,
        {"pair": 800_000, "exact": 0},
        passes=VERTICAL_PASSES,
        vertical=True,
        bodies={"square": 39},
    ),
    "gf3m509": Kernel(
        "ss3-509",
        gf3m509_runs,
        BITSLICED_FETCHING,
        {"pair": 0},
        passes={"expand STS": 2, "load STG": 32, "store LDG": 16},
    ),
    "gfp254": prime_kernel("bn254", 8, {"pair": 0}),
    "gfp381": prime_kernel("bls12-381", 12, {"pair": 850_000, "exact": 0, "verify": 1_200_000}),
    "rho131_clmad": Kernel(
        "ECC2K-130, clmad",
        rho_runs,
        {"kernel"},
        passes={"read_row LDG": 8, "write_row STG": 2},
        vertical=True,
        sectors={"read_row": 32 * 32},
    ),
}
RHO_TARGET = 9e9
# The most SASS instructions in a multiplication of 381 bits.
MOST_INSTRUCTIONS = 420
