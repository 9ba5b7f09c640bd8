"""Writes BUILD/rtl/report.json: the processor's simulated cycles, and its synthesised area and depth."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

from synthesis import Netlist, synthesise

MAIN_WIDTH = 306
CORE_OUTPUT = "u_datapath.u_multiplier.partial"


def measure(width: int) -> dict[str, float]:
    with TemporaryDirectory() as folder:
        file = Path(folder) / "netlist.json"
        synthesise("processor", width, f'write_json "{file}"')
        netlist = Netlist(file)
    core, elsewhere = netlist.depths(CORE_OUTPUT)
    return asdict(netlist.area()) | {
        "logic_depth": max(core, elsewhere),
        "core_depth": core,
        "depth_outside_core": elsewhere,
    }


def main() -> None:
    build = Path(sys.argv[1]).resolve()
    report_file = build / "rtl" / "report.json"
    report_file.unlink(missing_ok=True)
    cycles = json.loads(subprocess.check_output([build / "rtl_cycles"]))
    widths = sorted(map(int, cycles), reverse=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        figures = {
            str(w): cycles[str(w)] | found for w, found in zip(widths, pool.map(measure, widths), strict=True)
        }

    tool = subprocess.check_output(["yosys", "-V"], text=True).strip()
    report = {"width": MAIN_WIDTH} | figures[str(MAIN_WIDTH)] | {"widths": figures, "synthesis": tool}
    report_file.parent.mkdir(exist_ok=True)
    report_file.write_text(json.dumps(report, indent=2, sort_keys=True) + "\n")
    for width, row in figures.items():
        print(f"{width} bits: {row['cycles']} cycles, {row['luts']} LUTs, {row['logic_depth']} cells deep")
    print(f"wrote {report_file}")
    if deeper := [width for width, row in figures.items() if row["depth_outside_core"] > row["core_depth"]]:
        raise SystemExit(f"a path is deeper than the multiplier's core at {' and '.join(deeper)} bits")


if __name__ == "__main__":
    main()
