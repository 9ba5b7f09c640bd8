"""The Python package, in fresh virtual environments outside the checkout."""

import os
import re
import shutil
import sys
import zipfile
from pathlib import Path

import pytest
from support import BIN, ROOT, blocks, call, succeed

COMPILING = 1800


def install_and_use(source, python=sys.executable):
    succeed(python, "-m", "venv", "--clear", "fresh")
    succeed("fresh/bin/pip", "install", source, timeout=COMPILING)
    succeed(
        "fresh/bin/python",
        "-c",
        "\n".join(code for code in blocks("python.md", "python") if "parquet" not in code),
    )
    signed = succeed(
        "fresh/bin/pairslice", "sample", "verify", "--scheme", "ethereum", "--count", "3", "--invalid", "0.4"
    )
    verified = call("fresh/bin/python", "-m", "pairslice", "verify", "--scheme", "ethereum", input=signed)
    assert (verified.returncode, verified.stdout.count('"valid"')) == (1, signed.count('"valid"'))
    records = succeed("fresh/bin/pairslice", "sample", "check", "--curve", "ss2-1223", "--count", "2")
    assert succeed("fresh/bin/pairslice", "check", "--curve", "ss2-1223", input=records).count('"valid"') == 2


def test_the_wheel():
    (wheel,) = (ROOT / "build" / "wheel").glob("*.whl")
    install_and_use(wheel)
    (module,) = Path("fresh").rglob("pairslice/_core*.so")
    for program in (module, *Path("fresh").rglob("pairslice.scripts/*")):
        assert str(ROOT) not in succeed("readelf", "--dynamic", program)
        needed = re.findall(r"lib(?:fmt|simdjson|crypto|zstd)\S* => (\S+)", succeed("ldd", program))
        assert len(needed) == 4 and all("pairslice.libs" in path for path in needed)
    assert "-manylinux_" in wheel.name and ("-abi3-" in wheel.name) == (sys.version_info >= (3, 12))
    with zipfile.ZipFile(wheel) as archive:
        licences = {Path(name).name: archive.read(name) for name in archive.namelist() if "/bundled/" in name}
    for library in ("fmt", "simdjson", "ssl", "zstd", "nanobind", "cli11", "nlohmann"):
        assert any(library in name and b"opyright" in text for name, text in licences.items())
    assert any(b"TERMS AND CONDITIONS" in text for name, text in licences.items() if "ssl" in name)
    without_extra = call("fresh/bin/pairslice-dask", "--help")
    assert without_extra.returncode == 2 and "[dask]" in without_extra.stderr


def test_the_package_is_typed():
    Path("user.py").write_text(
        "import pairslice\n"
        "engine = pairslice.Engine()\n"
        "reveal_type(engine.hash([b''], scheme='chia')[0].status)\n"
        "engine.hash(['text'], scheme='chia')\n"
    )
    printed = call(BIN / "mypy", "--strict", "user.py").stdout
    assert 'Revealed type is "pairslice._results.Status"' in printed
    assert "user.py:4: error" in printed and "Found 1 error" in printed


@pytest.mark.pip
@pytest.mark.parametrize("source", [str(ROOT), f"git+{ROOT.as_uri()}"], ids=["folder", "git"])
def test_pip_install(source):
    install_and_use(source)


def find_python(version):
    versions = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv")) / "versions"
    found = [*versions.glob(f"{version}.*/bin/python"), shutil.which(f"python{version}")]
    return next((path for path in found if path and call(path, "-c", "import venv").returncode == 0), None)


@pytest.mark.pip
def test_one_wheel_serves_later_pythons():
    older, newer = find_python("3.12"), find_python("3.13")
    if not (older and newer):
        pytest.skip("this needs Python 3.12 and 3.13")
    succeed(older, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", "plain", ROOT, timeout=COMPILING)
    succeed(sys.executable, ROOT / "tools/repair_wheel.py", *Path("plain").glob("*.whl"), "repaired")
    (wheel,) = Path("repaired").glob("*-cp312-abi3-manylinux_*.whl")
    install_and_use(wheel, newer)
