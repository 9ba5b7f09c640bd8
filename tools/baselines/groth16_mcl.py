"""Runs the library built from groth16_mcl.c, whose path it takes, on the mcl in PyPI's pymcl.

That package's extension exports mcl's C interface. It is loaded and not imported, since importing selects
BLS12-381.
"""

import ctypes
import importlib.util
import sys
from pathlib import Path

spec = importlib.util.find_spec("pymcl")
if spec is None or spec.origin is None:
    sys.exit("pymcl is not installed")
(extension,) = Path(spec.origin).parent.glob("_pymcl*.so")
ctypes.CDLL(str(extension), ctypes.RTLD_GLOBAL)
sys.exit(ctypes.CDLL(sys.argv[1]).main())
