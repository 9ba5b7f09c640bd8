"""Runs `pair`, `check` or `verify` over files on a Dask cluster, with a single machine's results.

A worker's verdicts are believed, and whoever can reach a scheduler can run code on its workers.
"""

import importlib.util

if importlib.util.find_spec("distributed") is None:
    raise ImportError("this needs Dask: install pairslice with its extra, as in pip install '.[dask]'")

from ._client import Summary, run
from ._options import Options

__all__ = ["Options", "Summary", "run"]
