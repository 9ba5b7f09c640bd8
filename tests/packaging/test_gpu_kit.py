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
        return call(
            ROOT / "tools/gpu/check.sh", "--carried", *arguments, env=environment | variables, timeout=600
        )

    return run


def test_a_step_runs_alone_and_opencl_is_accounted_for(check):
    done = check("--steps", "instructions", "cuda0")
    assert done.returncode == 0, done.stdout + done.stderr
    assert "cuda0: every instruction" in done.stdout and "vectors" not in done.stdout
    assert "opencl" in next(line for line in done.stdout.splitlines() if "SKIPPED" in line)
    assert check("--steps", "speed").returncode == 2


def report_of(done):
    return Path(done.stdout.split("The report to send in is ")[1].split(". The log")[0]).read_text()


def test_the_report_has_the_sanitizers_findings_and_a_devices_failure(check):
    sanitizer = Path("compute-sanitizer")
    sanitizer.write_text("#!/bin/sh\necho '========= Invalid __global__ read of size 4'\nexit 9\n")
    sanitizer.chmod(0o755)
    path = f"{os.getcwd()}:{os.environ['PATH']}"
    done = check("--steps", "jobs,memcheck", "cuda0", PATH=path, STANDIN_DEVICES="fault=lost")
    assert done.returncode == 1
    head, *sections = report_of(done).split("\n## ")
    parts = dict(section.split("\n", 1) for section in sections)
    assert "NOT PASSED" in head
    assert "Invalid __global__ read" in parts["compute-sanitizer"]
    assert "every job on bn254: pairslice: cuda0 (Stand-in 0, sm_90) failed" in parts["Failures"]
    assert parts["Answers"].strip() == "Nothing was run."


@pytest.mark.slow
def test_every_job_agrees_with_the_cpu_on_every_curve(check):
    done = check("--steps", "jobs", "cuda0")
    assert done.returncode == 0, done.stdout + done.stderr
    assert report_of(done).count("agrees with the CPU") == 4 * 7 + 10


def test_the_deadline_names_what_is_left_with_memcheck_before_any_timing(check):
    Path("compute-sanitizer").touch(0o755)
    done = check("--deadline", "0", "cuda0", PATH=f"{os.getcwd()}:{os.environ['PATH']}")
    assert done.returncode == 1
    assert "--steps instructions,vectors,jobs,memcheck,bench,files,rho,sanitizers cuda0" in done.stdout


def test_the_kits_loader_takes_a_driver_by_its_librarys_name(check):
    driver = Path("/etc/OpenCL/vendors/pocl.icd").read_text().strip()
    assert "opencl0" in check("--deadline", "0", "cuda0", OCL_ICD_VENDORS=driver).stdout
