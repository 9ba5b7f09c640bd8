import os

import pytest


@pytest.fixture(scope="session", autouse=True)
def isolated(tmp_path_factory):
    """The machine's GPU drivers and the user's cache are out of sight."""
    os.environ.update(
        PAIRSLICE_LIBCUDA="/none",
        PAIRSLICE_LIBOPENCL="/none",
        PAIRSLICE_CACHE_DIR=str(tmp_path_factory.mktemp("cache")),
    )


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
