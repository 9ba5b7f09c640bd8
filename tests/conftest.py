import os
import signal

import pytest


@pytest.fixture(scope="session", autouse=True)
def isolated(tmp_path_factory):
    """The machine's GPU drivers and the user's cache are out of sight."""
    # A shell's background job ignores Ctrl-C, and so would every Python that it starts.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    os.environ.update(
        PAIRSLICE_LIBCUDA="/none",
        PAIRSLICE_LIBOPENCL="/none",
        PAIRSLICE_CACHE_DIR=str(tmp_path_factory.mktemp("cache")),
    )


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
