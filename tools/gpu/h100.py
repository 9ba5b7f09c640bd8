"""What the model assumes of an H100 SXM, and what each instruction asks of it. See docs/gpus.md."""

import re

MULTIPROCESSORS = 132
SCHEDULERS = 4  # in each. Each has a quarter of the units that compute, and issues one instruction a clock.
CLOCK = 1.755e9
WARP = 32
L2_BYTES = 50e6

# Lanes for each multiprocessor and clock.
LOGIC = 59.8
CLMAD = 30.1
POPCOUNT = 16
MULTIPLY = 64
WIDE_MULTIPLY = 22.6

# Clocks until a load's value can be used.
NEAR_LATENCY = 40
FAR_LATENCY = 690

BUS_BYTES = 25e9  # a second, for both directions together
LAUNCH_SECONDS = 3e-4  # to stage a batch, start it and see it end, as the planner assumes

# What the whole chip has in a second: the clocks of a unit in each multiprocessor, and bytes. Device memory
# is charged for all data, as if there were no cache.
COMPUTING = ("issue", "logic", "multiply-add")
CAPACITY = dict.fromkeys([*COMPUTING, "load-store"], MULTIPROCESSORS * CLOCK) | {"memory": 3.0e12}

# These take an issue slot alone. Whatever is not listed anywhere is charged to the logic unit.
CONTROL = re.compile(r"U[A-Z]|BRA|BRX|BAR|BSSY|BSYNC|EXIT|WARPSYNC|LDC|S2R|S2UR|R2UR")
WIDE = re.compile(r"IMAD\.(WIDE|HI)")
ACCESS = re.compile(r"(LD|ST)[SGL]\b")


def demands(opcode: str, passes: float, on_chip: bool) -> dict[str, float]:
    """What one warp's run of an instruction asks of each unit.

    An access of 128 bytes takes `passes` through the load and store unit. With `on_chip`, it is one that all
    blocks share, and does not reach device memory.
    """
    name, *modifiers = opcode.split(".")
    issue = {"issue": 1 / SCHEDULERS}
    if ACCESS.match(name):
        words = 4 if "128" in modifiers else 2 if "64" in modifiers else 1
        traffic = 0 if on_chip or name.endswith("S") else 4 * words * WARP
        return issue | {"load-store": words * passes, "memory": traffic}
    if CONTROL.match(name):
        return issue
    if name in ("IMAD", "HFMA2"):
        return issue | {"multiply-add": WARP / (WIDE_MULTIPLY if WIDE.match(opcode) else MULTIPLY)}
    return issue | {"logic": WARP / {"CLMAD": CLMAD, "POPC": POPCOUNT}.get(name, LOGIC)}
