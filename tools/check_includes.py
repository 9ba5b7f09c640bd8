"""Checks that each folder includes only those below it, and that core and host have no loose sources."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# Each folder, with those that it may include directly. What they may include, it may too.
BUILT_ON = {
    "include": [],
    "core/ir": [],
    "core/field": ["core/ir"],
    "core/curve": ["core/field"],
    "bitslice": ["core/curve"],
    "kernels": ["bitslice"],
    "host/util": ["include", "core/curve"],
    "host/io": ["host/util"],
    "host/backend": ["host/util", "kernels"],
    "host/runtime": ["host/backend"],
    "host/algebra": ["host/runtime"],
    "host/pipeline": ["host/io", "host/runtime"],
    "host/jobs": ["host/algebra", "host/pipeline"],
    "host/api": ["host/jobs"],
    "host/rho": ["host/pipeline"],
    "tools": ["host/api", "host/rho"],
    "python": ["host/api"],
    "examples": ["include"],
}
SUFFIXES = {".c", ".cl", ".cpp", ".cu", ".cuh", ".h", ".hpp"}
INCLUDE = re.compile(r'^\s*#\s*include\s*["<]([^">]+)[">]', re.MULTILINE)


def folder_of(path: str) -> str | None:
    return next((folder for folder in BUILT_ON if path.startswith(folder + "/")), None)


def may_include(folder: str, other: str) -> bool:
    return folder == other or any(may_include(below, other) for below in BUILT_ON[folder])


def find_faults(root: Path) -> Iterator[str]:
    tops = {folder.split("/")[0] for folder in BUILT_ON}
    for file in sorted(file for top in tops for file in (root / top).rglob("*") if file.suffix in SUFFIXES):
        path = file.relative_to(root).as_posix()
        folder = folder_of(path)
        if folder is None:
            yield f"{path} is in none of the folders of docs/architecture.md"
            continue
        for header in INCLUDE.findall(file.read_text(encoding="utf-8")):
            other = "include" if header.startswith("pairslice/") else folder_of(header)
            if header.startswith(("../", "tests/")) or (other is not None and not may_include(folder, other)):
                yield f"{path} includes {header}, which {folder} must not depend on"


def main() -> None:
    root = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent.parent
    if faults := list(find_faults(root)):
        raise SystemExit("\n".join(faults))


if __name__ == "__main__":
    main()
