"""Reads compiled kernels with NVIDIA's cuobjdump and nvdisasm."""

import re
import subprocess
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path


@dataclass(frozen=True)
class Resources:
    registers: int
    stack: int  # bytes a thread: spills, and arrays that did not fit registers
    shared: int


@dataclass(frozen=True)
class Instruction:
    opcode: str
    functions: tuple[str, ...]  # that it was inlined from, outermost first
    lines: tuple[int, ...]  # where it stands in each of those


def resources(fatbin: Path) -> dict[str, Resources]:
    """By architecture."""
    text = subprocess.check_output(["cuobjdump", "--dump-resource-usage", fatbin], text=True)
    found = {}
    for part in text.split("Fatbin elf code")[1:]:
        [usage] = re.findall(r"REG:(\d+) STACK:(\d+) SHARED:(\d+)", part)
        found[re.findall(r"arch = (\w+)", part)[0]] = Resources(*map(int, usage))
    return found


@cache
def function_starts(path: str) -> list[tuple[int, str]]:
    lines = enumerate(Path(path).read_text().splitlines(), 1)
    head = re.compile(r'DEVICE [\w *]+ ([\w^]+)\(|extern "C" (__global__)')
    return [(number, match[1] or "kernel") for number, line in lines if (match := head.match(line))]


def function_at(path: str, line: int) -> str:
    return max([(0, ""), *(start for start in function_starts(path) if start[0] <= line)])[1]


def instructions(fatbin: Path, architecture: str) -> list[Instruction]:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.check_output(["cuobjdump", "--extract-elf", "all", fatbin.resolve()], cwd=folder)
        [cubin] = Path(folder).glob(f"*.{architecture}.cubin")
        listing = subprocess.check_output(
            ["nvdisasm", "--print-code", "--print-line-info-inline", cubin], text=True
        )

    # A run of comments names the source of the instructions after it, innermost function first.
    found = []
    chain: list[tuple[str, int]] = []
    in_comments = False
    for line in listing.splitlines():
        place = re.match(r'\s*//## File "([^"]+)", line (\d+)', line)
        if place:
            chain = [(function_at(place[1], int(place[2])), int(place[2])), *(chain if in_comments else [])]
        elif (code := re.match(r"\s*/\*[0-9a-f]+\*/\s+(?:@\S+\s+)?([A-Z][\w.]*)", line)) and code[1] != "NOP":
            named = [link for link in chain if link[0]]
            found.append(Instruction(code[1], tuple(name for name, _ in named), tuple(at for _, at in named)))
        in_comments = bool(place)
    return found
