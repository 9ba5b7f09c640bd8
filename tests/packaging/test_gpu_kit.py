"""The GPU kit, on the stand-in driver."""

import os
from pathlib import Path

import pytest
from support import ROOT, call, succeed

STANDIN = next((ROOT / "build/tests").rglob("libstandin.so"), None)
pytestmark = pytest.mark.skipif(STANDIN is None, reason="this build has no CUDA")


@pytest.fixture(scope="module")
def check(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kit")
    places = {"KIT": str(folder), "WORK": str(folder / "work"), "OUT": str(folder / "out")}
    environment = {**os.environ, **places, "PAIRSLICE_LIBCUDA": str(STANDIN)}
    del environment["PAIRSLICE_LIBOPENCL"]
    succeed(ROOT / "tools/gpu/pack.sh", env=environment)

    def run(*arguments, **variables):
        return call(ROOT / "tools/gpu/check.sh", "--carried", *arguments, env=environment | variables)

    return run


def test_a_step_runs_alone_and_opencl_is_accounted_for(check):
    done = check("--steps", "instructions", "cuda0")
    assert done.returncode == 0, done.stdout + done.stderr
    assert "cuda0: every instruction" in done.stdout and "vectors" not in done.stdout
    assert "opencl" in next(line for line in done.stdout.splitlines() if "SKIPPED" in line)
    assert check("--steps", "speed").returncode == 2


def test_the_deadline_names_what_is_left_with_memcheck_before_any_timing(check):
    Path("compute-sanitizer").touch(0o755)
    done = check("--deadline", "0", "cuda0", PATH=f"{os.getcwd()}:{os.environ['PATH']}")
    assert done.returncode == 1
    assert "--steps instructions,vectors,memcheck,bench,files,rho,sanitizers cuda0" in done.stdout


def test_the_kits_loader_takes_a_driver_by_its_librarys_name(check):
    driver = Path("/etc/OpenCL/vendors/pocl.icd").read_text().strip()
    assert "opencl0" in check("--deadline", "0", "cuda0", OCL_ICD_VENDORS=driver).stdout
