"""Measures BLS12-381's targets of docs/performance.md, from files, beside blst.

The things compared take turns, and the best run of each counts. A miss is reported, and is no error.
"""

import argparse
import hashlib
import json
import random
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from harness import CORES, Harness, describe_machine, report

# Over blst, by the baselines' names for the work.
TARGETS: dict[str, dict[str, float]] = {
    "pair": {"avx512": 4.8, "avx2": 2.2, "portable": 0},
    "verify": {"avx512": 6, "avx2": 3, "portable": 1},
    "one-key": {},
    "one-message": {"avx512": 6, "avx2": 3.2, "portable": 1},
    "quicknet": {"avx512": 5, "avx2": 3, "portable": 1},
    "indices": {"avx512": 4.5, "avx2": 2.2},
}
KEYS, COMMITTEE = 8192, 400


class Bench(Harness):
    def __init__(self, build: Path, folder: Path, records: int, rounds: int) -> None:
        super().__init__(build, folder, "bls12-381", records, rounds)
        self.chain = folder / "info.json"
        self.good = self.sample("verify", 0)
        self.table = folder / "keys.txt"
        self.aggregates = self.make_aggregates()
        self.beacons = self.make_beacons()

    def sign(self, scheme: str, requests: Iterable[tuple[int, bytes]]) -> list[dict[str, str]]:
        lines = (json.dumps({"secret": f"{secret:064x}", "message": data.hex()}) for secret, data in requests)
        command = [self.command, "sign", "--scheme", scheme, "--quiet"]
        signed = subprocess.check_output(command, input="\n".join(lines), text=True)
        return [json.loads(line) for line in signed.splitlines()]

    def make_aggregates(self) -> Path:
        """Key k of the table has the secret k + 1. Reading and checking the table counts in our time."""
        keys = self.sign("ethereum", ((k + 1, b"") for k in range(KEYS)))
        self.table.write_text("".join(row["pubkey"] + "\n" for row in keys))
        draw = random.Random(1)
        committees = [draw.sample(range(KEYS), COMMITTEE) for _ in range(self.records)]
        signed = self.sign("ethereum", ((sum(own) + COMMITTEE, draw.randbytes(32)) for own in committees))
        path = self.folder / "aggregates.jsonl"
        with path.open("w") as file:
            for indices, row in zip(committees, signed, strict=True):
                record = {"indices": indices, "message": row["message"], "signature": row["signature"]}
                print(json.dumps({**record, "expect": {"status": "valid"}}), file=file)
        return path

    def make_beacons(self) -> Path:
        """A chain of quicknet's scheme, under a key of our own."""
        scheme = ["--scheme", "min-sig-nul", "--quiet"]
        key = json.loads(subprocess.check_output([self.command, "keygen", *scheme]))
        self.chain.write_text(
            json.dumps({"public_key": key["pubkey"], "schemeID": "bls-unchained-g1-rfc9380"})
        )
        digests = (hashlib.sha256(n.to_bytes(8, "big")).digest() for n in range(1, self.records + 1))
        signed = self.sign("min-sig-nul", ((int(key["secret"], 16), digest) for digest in digests))
        path = self.folder / "beacons.jsonl"
        with path.open("w") as file:
            for row in signed:
                beacon = {
                    "round": row["record"],
                    "signature": row["signature"],
                    "expect": {"status": "valid"},
                }
                print(json.dumps(beacon), file=file)
        return path

    def against_blst(self, backends: list[str]) -> None:
        files: dict[str, Callable[..., float]] = {
            "verify": partial(self.run, "verify", self.good),
            "one-key": partial(self.run, "verify", self.sample("verify", 0, "--same-key")),
            "one-message": partial(self.run, "verify", self.sample("verify", 0, "--same-message")),
            "quicknet": partial(self.run, "drand", self.beacons, "--chain", str(self.chain)),
            "indices": partial(
                self.run, "verify", self.aggregates, "--scheme", "ethereum", "--keys", str(self.table)
            ),
        }
        times: defaultdict[tuple[str, str], list[float]] = defaultdict(list)
        for _ in range(self.rounds):
            for program in ("bls_blst", "bls_blst_msm"):
                for work, microseconds in map(str.split, self.pinned(str(self.build / program)).splitlines()):
                    times[work, "blst"].append(float(microseconds) / 1e6)
            for backend in backends:
                times["pair", backend].append(self.bare_pairing(backend))
                for work, measure in files.items():
                    times[work, backend].append(measure("--backend", backend))
        for work, targets in TARGETS.items():
            for backend in backends:
                theirs, ours = min(times[work, "blst"]), min(times[work, backend])
                note = f"{ours * 1e6:.0f} us against {theirs * 1e6:.0f} us"
                name = f"{'bare pairing' if work == 'pair' else work} on {backend}, over blst"
                report(name, theirs / ours, "x", least=targets.get(backend, 0), note=note)

    def bad_signatures(self) -> None:
        for name, shape in (("distinct", ()), ("one key", ("--same-key", "--scheme", "min-sig-nul"))):
            good, rare, bad = (self.sample("verify", invalid, *shape) for invalid in (0, 0.001, 1))
            verify = [partial(self.run, "verify", path, *shape[1:]) for path in (good, rare, bad)]
            none, few, every, exact = self.best(*verify, partial(verify[0], "--exact"))
            report(
                f"{name}: one bad in 1000, over none", few / none, "x", most=1.25, note=f"{few * 1e6:.0f} us"
            )
            note = f"{every * 1e6:.0f} us against {exact * 1e6:.0f} us"
            report(f"{name}: all bad, over --exact", every / exact, "x", most=1.5, note=note)

    def threads_and_latency(self) -> None:
        verify = partial(self.run, "verify", self.head(self.good, 3 * self.records))
        one, two = self.best(verify, partial(verify, threads=min(2, len(CORES))))
        report("verify on two threads, over one", one / two, "x", least=1.8, note=f"{len(CORES)} cores here")
        first = self.head(self.good, 1)
        starts = sorted(self.run("verify", first) * 1e3 for _ in range(21))
        report(
            "one record from start-up, median of 21",
            starts[10],
            "ms",
            most=20,
            note=f"slowest {starts[-1]:.1f}",
        )

    def memory(self, count: int) -> None:
        threads = min(2, len(CORES))
        peak = self.folder / "peak"
        path = self.head(self.good, count)
        each = self.run("verify", path, threads=threads, wrapper=("time", "-f", "%M", "-o", str(peak)))
        name = f"verify {count:,} records on {threads} threads"
        report(
            name, int(peak.read_text()) / 1024, "MiB", most=128 + 64 * threads, note=f"{each * count:.0f} s"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder with pairslice, bls_blst and bls_blst_msm")
    parser.add_argument("--records", type=int, default=8192)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--long", type=int, default=1_000_000, help="records in the test of memory")
    options = parser.parse_args()

    build = options.build.resolve()
    cpu, usable = describe_machine(build, "bls12-381")
    print(f"bls12-381 on {cpu}, {options.records} records, best of {options.rounds}", flush=True)
    for backend in sorted(TARGETS["pair"].keys() - usable):
        print(f"  {backend}: not measured, since this CPU cannot run it")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(build, Path(folder), options.records, options.rounds)
        bench.against_blst([backend for backend in TARGETS["pair"] if backend in usable])
        bench.bad_signatures()
        bench.threads_and_latency()
        bench.memory(options.long)


if __name__ == "__main__":
    main()
