"""The Python package, in fresh virtual environments outside the checkout."""

import sys
from pathlib import Path

import pytest
from support import BIN, ROOT, blocks, call, succeed

COMPILING = 1800


def install_and_use(source):
    succeed(sys.executable, "-m", "venv", "fresh")
    succeed("fresh/bin/pip", "install", source, timeout=COMPILING)
    succeed("fresh/bin/python", "-c", "\n".join(blocks("python.md", "python")))
    records = succeed("fresh/bin/pairslice", "sample", "check", "--curve", "ss2-1223", "--count", "2")
    assert succeed("fresh/bin/pairslice", "check", "--curve", "ss2-1223", input=records).count('"valid"') == 2


def test_the_wheel():
    (wheel,) = (ROOT / "build" / "wheel").glob("*.whl")
    install_and_use(wheel)
    (module,) = Path("fresh").rglob("pairslice/_core*.so")
    for program in (module, "fresh/bin/pairslice"):
        assert str(ROOT) not in succeed("readelf", "--dynamic", program)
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
