"""Makes a manylinux wheel of a plain one, with the libraries that it needs and their licences.

Usage: repair_wheel.py WHEEL FOLDER. The licences come from Debian's or Ubuntu's packages.
"""

import os
import re
import subprocess
import sys
import tempfile
from importlib import metadata
from pathlib import Path

# These are compiled into the command or the module.
HEADER_PACKAGES = ["libcli11-dev", "nlohmann-json3-dev"]
COMMON_LICENCES = Path("/usr/share/common-licenses")


def run_module(*arguments: str | Path) -> None:
    """auditwheel looks for patchelf on the path, which need not have this environment's commands."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ.get('PATH', '')}"
    command = [sys.executable, "-m", *arguments]
    done = subprocess.run(command, env={**os.environ, "PATH": path}, capture_output=True, text=True)
    if done.returncode != 0:
        raise SystemExit(done.stdout + done.stderr)


def package_of(library: str) -> str:
    """auditwheel has added a hash to the library's name."""
    name = re.sub(r"-[0-9a-f]{8}(?=\.so)", "", library)
    found = subprocess.run(["dpkg-query", "--search", f"*/{name}"], capture_output=True, text=True)
    if found.returncode != 0:
        raise SystemExit(f"{name} is from no installed package, so its licence is unknown")
    return found.stdout.partition(":")[0]


def licence_of(package: str) -> str:
    """A package's file only refers to the commonest licences, so their texts are added."""
    text = Path(f"/usr/share/doc/{package}/copyright").read_text()
    names = sorted(set(re.findall(rf"{COMMON_LICENCES}/([\w.-]*\w)", text)))
    return "\n".join([text, *((COMMON_LICENCES / name).read_text() for name in names)])


def nanobind_licences() -> dict[str, str]:
    """The licence of robin-map, which nanobind contains, opens each of its headers."""
    files = {file.name: file for file in metadata.files("nanobind") or []}
    header = files["robin_map.h"].read_text()
    return {"nanobind": files["LICENSE"].read_text(), "robin-map": header[: header.index("*/") + 2]}


def main() -> None:
    wheel, folder = map(Path, sys.argv[1:])
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        run_module("auditwheel", "repair", "--wheel-dir", scratch, wheel)
        run_module("wheel", "unpack", "--dest", scratch, *scratch.glob("*.whl"))
        (info,) = scratch.glob("*/*.dist-info")
        packages = [package_of(library.name) for library in info.parent.glob("pairslice.libs/*")]
        licences = {package: licence_of(package) for package in packages + HEADER_PACKAGES}
        (info / "licenses" / "bundled").mkdir()
        for package, text in (licences | nanobind_licences()).items():
            (info / "licenses" / "bundled" / package).write_text(text)
        run_module("wheel", "pack", "--dest-dir", folder, info.parent)


if __name__ == "__main__":
    main()
