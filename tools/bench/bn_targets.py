"""Measures BN254's bare pairing beside mcl's, and its jobs from files.

The things compared take turns, and the best run of each counts. A miss is reported, and is no error.
"""

import argparse
import ctypes
import importlib.util
import os
import tempfile
import time
from functools import partial
from pathlib import Path

from harness import CORES, Harness, describe_machine, report

TARGETS = {"avx512": 5.0, "avx2": 2.0, "portable": 0.0}
ETHEREUM_CURVE, LIMBS = 4, 46  # mcl's numbers for this curve, and for the sizes that pymcl is built with


class Mcl:
    """The C interface of the mcl in PyPI's pymcl. Importing that package would select BLS12-381."""

    def __init__(self) -> None:
        spec = importlib.util.find_spec("pymcl")
        if spec is None or spec.origin is None:
            raise SystemExit("pymcl is not installed")
        (extension,) = Path(spec.origin).parent.glob("_pymcl*.so")
        self.library = ctypes.CDLL(str(extension))
        self.p, self.q, self.gt = (ctypes.create_string_buffer(576) for _ in range(3))
        seed = b"pairslice", ctypes.c_size_t(9)
        if (
            self.library.mclBn_init(ETHEREUM_CURVE, LIMBS)
            or self.library.mclBnG1_hashAndMapTo(self.p, *seed)
            or self.library.mclBnG2_hashAndMapTo(self.q, *seed)
        ):
            raise SystemExit("mcl did not start")

    def pairing(self) -> float:
        """Seconds, in the best of many short runs."""
        os.sched_setaffinity(0, CORES[-1:])
        times = []
        for _ in range(100):
            start = time.perf_counter()
            for _ in range(16):
                self.library.mclBn_pairing(self.gt, self.p, self.q)
            times.append((time.perf_counter() - start) / 16)
        os.sched_setaffinity(0, CORES)
        return min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder with pairslice")
    parser.add_argument("--records", type=int, default=4096)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()

    build = options.build.resolve()
    cpu, usable = describe_machine(build, "bn254")
    print(f"bn254 on {cpu}, {options.records} records, best of {options.rounds}", flush=True)
    mcl = Mcl()
    with tempfile.TemporaryDirectory() as folder:
        bench = Harness(build, Path(folder), "bn254", options.records, options.rounds)
        for backend, target in TARGETS.items():
            if backend not in usable:
                print(f"  {backend}: not measured, since this CPU cannot run it")
                continue
            theirs, ours = bench.best(mcl.pairing, partial(bench.bare_pairing, backend))
            note = f"{ours * 1e6:.0f} us against {theirs * 1e6:.0f} us"
            report(f"bare pairing on {backend}, over mcl", theirs / ours, "x", least=target, note=note)
        for name, kind, shape in (("two pairs", "check", ()), ("one key", "verify", ("--same-key",))):
            (seconds,) = bench.best(partial(bench.run, kind, bench.sample(kind, 0, *shape)))
            report(f"{kind} from a file, {name}", seconds * 1e6, "us")


if __name__ == "__main__":
    main()
