"""Synthesises a module of kernels/rtl for Virtex-6 with Yosys, and measures the netlist."""

import json
import subprocess
from collections import Counter
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

SOURCES = Path(__file__).resolve().parents[2] / "kernels" / "rtl"

LOGIC = {f"LUT{inputs}" for inputs in range(1, 7)} | {"INV"}
# The LUTs that each kind of distributed memory takes, from Xilinx's UG474.
MEMORY = {
    "RAM32M": 4,
    "RAM64M": 4,
    "RAM32X1D": 2,
    "RAM64X1D": 2,
    "RAM128X1D": 4,
    "RAM128X1S": 2,
    "RAM256X1S": 4,
}
FLIP_FLOPS = {"FDRE", "FDSE"}
BLOCK_RAMS = {"RAMB18E1": 0.5, "RAMB36E1": 1.0}
OTHERS = {"CARRY4", "MUXF7", "MUXF8"}

Cell = dict[str, Any]


def synthesise(top: str, width: int, writer: str) -> None:
    """Maps each module once, then flattens the design and runs Yosys's command `writer` on it."""
    files = " ".join((SOURCES / "sources.f").read_text().split())
    script = (
        f"read_verilog -sv -defer {files}; hierarchy -top {top} -chparam WIDTH {width}; "
        f"synth_xilinx -family xc6v -nowidelut -noiopad -noclkbuf; flatten; check -assert; {writer}"
    )
    subprocess.run(["yosys", "-qq", "-p", script], cwd=SOURCES, check=True)


@dataclass(frozen=True)
class Area:
    luts: int
    luts_as_memory: int
    flip_flops: int
    block_rams: float


class Netlist:
    def __init__(self, file: Path) -> None:
        modules = json.loads(file.read_text())["modules"].values()
        (top,) = (module for module in modules if "top" in module["attributes"])
        self.cells: list[Cell] = list(top["cells"].values())
        self.nets: dict[str, list[int]] = {name: net["bits"] for name, net in top["netnames"].items()}
        self.driver = {bit: cell for cell in self.cells for _, bit in pins(cell, "output")}

    def area(self) -> Area:
        counts = Counter(cell["type"] for cell in self.cells)
        if unknown := counts.keys() - LOGIC - MEMORY.keys() - FLIP_FLOPS - BLOCK_RAMS.keys() - OTHERS:
            raise ValueError(f"the area of these cells is not known: {sorted(unknown)}")
        memory = sum(counts[kind] * luts for kind, luts in MEMORY.items())
        return Area(
            luts=sum(counts[kind] for kind in LOGIC) + memory,
            luts_as_memory=memory,
            flip_flops=sum(counts[kind] for kind in FLIP_FLOPS),
            block_rams=sum(counts[kind] * size for kind, size in BLOCK_RAMS.items()),
        )

    def depths(self, register: str) -> tuple[int, int]:
        """The most cells on a path to this register, and on a path to any other clocked input.

        A LUT, a link of a carry chain and a read of distributed memory count as one cell each.
        """

        @cache
        def depth(bit: int) -> int:
            cell = self.driver.get(bit)
            if cell is None or cell["type"] in FLIP_FLOPS or cell["type"] in BLOCK_RAMS:
                return 0
            is_memory = cell["type"] in MEMORY
            inputs = [
                bit for port, bit in pins(cell, "input") if not is_memory or port.startswith(("A", "DPRA"))
            ]
            return 1 + max(map(depth, inputs), default=0)

        held = set(self.nets[register])
        inside: list[int] = []
        outside: list[int] = []
        for cell in self.cells:
            if cell["type"] in LOGIC or cell["type"] in OTHERS:
                continue
            is_held = any(bit in held for _, bit in pins(cell, "output"))
            for port, bit in pins(cell, "input"):
                (inside if is_held and port == "D" else outside).append(depth(bit))
        return max(inside), max(outside)


def pins(cell: Cell, direction: str) -> list[tuple[str, int]]:
    """A cell's ports in that direction, once for each bit that is not a constant."""
    return [
        (port, bit)
        for port, bits in cell["connections"].items()
        if cell["port_directions"][port] == direction
        for bit in bits
        if isinstance(bit, int)
    ]
