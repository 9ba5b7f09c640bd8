"""The synthesised multiplier, simulated with Yosys's models of its cells, and the measures of a netlist."""

import json
import random
import shutil
import subprocess
from pathlib import Path

import pytest
from synthesis import Area, Netlist, synthesise

DEGREE = 1223
TRINOMIAL = 1 << DEGREE | 1 << 255 | 1


def multiply(a, b):
    product = 0
    for i in reversed(range(DEGREE)):
        product = product << 1 ^ (a if b >> i & 1 else 0)
        product = min(product, product ^ TRINOMIAL)
    return product


@pytest.mark.synthesis
def test_the_synthesised_multiplier_multiplies(tmp_path):
    synthesise(
        "multiplier", 306, f'opt_clean -purge; splitnets; write_verilog -noattr "{tmp_path}/netlist.v"'
    )
    seeded = random.Random(1)
    pairs = [(seeded.getrandbits(DEGREE), seeded.getrandbits(DEGREE)) for _ in range(2)] + [
        (2**DEGREE - 1,) * 2
    ]
    (tmp_path / "operands.hex").write_text("".join(f"{a:x}\n{b:x}\n" for a, b in pairs))
    cells = Path(shutil.which("yosys")).resolve().parents[1] / "share" / "yosys" / "xilinx" / "cells_sim.v"
    bench = Path(__file__).with_name("netlist_bench.sv")
    options = ["-g2012", "-s", "netlist_bench", f"-Pnetlist_bench.PAIRS={len(pairs)}"]
    subprocess.run(["iverilog", *options, "-o", "bench", bench, "netlist.v", cells], cwd=tmp_path, check=True)
    printed = subprocess.check_output(["vvp", "bench"], cwd=tmp_path, text=True)
    assert [int(line, 16) for line in printed.split()] == [multiply(a, b) for a, b in pairs]


def netlist_of(tmp_path, cells):
    def describe(kind, inputs, output):
        directions = dict.fromkeys(inputs, "input") | {"Q": "output"}
        connections = {port: [bit] for port, bit in (inputs | {"Q": output}).items()}
        return {"type": kind, "port_directions": directions, "connections": connections}

    top = {
        "attributes": {"top": 1},
        "cells": {str(i): describe(*cell) for i, cell in enumerate(cells)},
        "netnames": {"held": {"bits": [5]}},
    }
    (tmp_path / "netlist.json").write_text(json.dumps({"modules": {"top": top}}))
    return Netlist(tmp_path / "netlist.json")


def test_memory_counts_as_luts_and_its_reads_as_depth(tmp_path):
    cells = [
        ("LUT2", {"I0": 5, "I1": "0"}, 2),
        ("RAM32M", {"ADDRA": 2, "DIA": 6}, 3),
        ("INV", {"I": 3}, 4),
        ("FDRE", {"D": 4}, 5),
        ("LUT1", {"I0": 4}, 6),
    ]
    netlist = netlist_of(tmp_path, cells)
    assert netlist.area() == Area(luts=7, luts_as_memory=4, flip_flops=1, block_rams=0)
    assert netlist.depths("held") == (3, 4)


def test_a_cell_of_unknown_area_is_refused(tmp_path):
    with pytest.raises(ValueError, match="DSP48E1"):
        netlist_of(tmp_path, [("DSP48E1", {}, 2)]).area()
