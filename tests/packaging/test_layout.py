"""The check on the direction of includes."""

import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "tools" / "check_includes.py"


@pytest.mark.parametrize(
    ("path", "header", "complaint"),
    [
        ("host/jobs/a/b.cpp", "core/ir/program.hpp", ""),
        ("host/io/a.cpp", "host/jobs/table.hpp", "host/io must not depend"),
        ("host/pipeline/a.hpp", "host/algebra/msm.hpp", "host/pipeline must not depend"),
        ("core/ir/a.cpp", "pairslice/engine.hpp", "core/ir must not depend"),
        ("core/ir/a.cpp", "../field/field.hpp", "core/ir must not depend"),
        ("host/loose.cpp", "vector", "in none of the folders"),
    ],
)
def test_includes_point_down(tmp_path, path, header, complaint):
    (tmp_path / path).parent.mkdir(parents=True)
    (tmp_path / path).write_text(f'#include "{header}"\n')
    outcome = subprocess.run([sys.executable, SCRIPT, tmp_path], capture_output=True, text=True, check=False)
    assert outcome.returncode == (1 if complaint else 0)
    assert complaint in outcome.stderr
