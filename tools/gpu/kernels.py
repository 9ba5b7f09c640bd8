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
    # From the number of each operation, with "terms" for those of sums and "powers" for `frobenius`.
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
    instructions = ops.total() - ops["terms"] - ops["powers"]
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
    instructions = ops.total() - ops["terms"] - cubes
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


def prime_runs(ops: Counter[str]) -> WarpRuns:
    """Every term after a sum's first is charged an addition, a subtraction and one step of scaling."""
    sums = ops["sum"] + ops["combine"] + ops["wide_sum"] + ops["reduce"]
    later_terms = ops["terms"] - sums
    return {
        "run_program": ops.total() - ops["terms"] - ops["powers"] - ops["complex_square"],
        "combine": sums,
        "add_term": later_terms,
        "products": ops["product"] + ops["square"] + ops["sign"],
        "products/multiply": ops["product"] + ops["powers"] + ops["sign"],
        "complex_square": ops["complex_square"],
        "complex_product": ops["complex_product"] - ops["complex_square"],
        "transfer": ops["load"] + ops["store"] + ops["constant"] + ops["load_bit"] + ops["store_bit"],
        "masked": ops["select"] + ops["is_zero"] + ops["logic"],
    }


PAIR = {"decode1": 1, "decode2": 1, "miller": 1, "final_exponentiation": 1}
VERIFY = Job({"decode1": 1, "decode2": 1, "hash": 1, "miller": 2, "multiply": 1, "final_exponentiation": 1})

# Both are by the name of the fat binary. These are only checked for spills.
UNMODELLED = {"rho41", "rho83", "rho131", "gfr255", "gfp254", "gfr254", "toy60"}
KERNELS = {
    "gf2m1223": Kernel(
        curve="ss2-1223",
        lanes=32,
        threads=96,
        jobs={"pair": Job(PAIR, target=200_000), "verify --exact": VERIFY},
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
    ),
    "gf3m509": Kernel(
        curve="ss3-509",
        lanes=32,
        threads=96,
        jobs={"pair": Job(PAIR), "verify --exact": VERIFY},
        warp_runs=gf3m509_runs,
        passes={"expand STS": 2, "load STG": 32, "store LDG": 16},
        fetching={"run_program", "advance", "multiply_phase", "map_phase", "transfer"},
    ),
    "gfp381": Kernel(
        curve="bls12-381",
        lanes=32,
        threads=32,
        jobs={
            "pair": Job(PAIR),
            "verify --exact": Job(
                {
                    "decode1": 1,
                    "decode2": 1,
                    "hash2": 1,
                    "clear2": 1,
                    "two_millers": 1,
                    "final_exponentiation": 1,
                }
            ),
        },
        warp_runs=prime_runs,
        passes={"transfer LDG": 32, "transfer STG": 32},
        fetching={"run_program"},
    ),
}
