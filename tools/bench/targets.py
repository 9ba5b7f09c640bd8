"""Measures the η_T curves' targets of docs/performance.md, from files, beside the OpenSSL baseline.

The things compared take turns, and the best run of each counts. A miss is reported, and is no error.
"""

import argparse
import json
import subprocess
import tempfile
from functools import partial
from pathlib import Path

from harness import CORES, Harness, report

# Over the baseline. That of vpclmul is for 512 bits.
PAIR_TARGETS = {
    "ss2-1223": {"portable": 1.5, "avx2": 6.5, "avx512": 12.0, "clmul": 5.0, "vpclmul": 20.0},
    "ss3-509": {"avx2": 6.0, "avx512": 11.0},
}


class Bench(Harness):
    def __init__(self, build: Path, folder: Path, curve: str, records: int, rounds: int) -> None:
        super().__init__(build, folder, curve, records, rounds)
        self.pair_seconds: dict[str, float] = {}
        self.pairs = self.sample("pair", 0)
        self.good = self.sample("verify", 0)
        self.bad = self.sample("verify", 1)

    def baseline(self) -> float:
        """Seconds for one Miller loop."""
        return float(self.pinned(str(self.build / "eta_openssl"))) / 1e6

    def pairing(self, backend: str, lanes: int) -> None:
        path = self.head(self.pairs, min(self.records, 256)) if backend == "scalar" else self.pairs
        base, ours = self.best(self.baseline, partial(self.run, "pair", path, "--backend", backend))
        self.pair_seconds[backend] = ours
        target = 0 if (backend, lanes) == ("vpclmul", 2) else PAIR_TARGETS[self.curve].get(backend, 0)
        note = f"{lanes} lanes, {ours * 1e6:.0f} us against {base * 1e6:.0f} us"
        report(f"pair on {backend}, over the baseline", base / ours, "x", least=target, note=note)

    def choice(self) -> None:
        """A back end that is far behind in a first run sits out the rest."""
        for count, more in ((1, 8), (10, 8), (300, 2), (10_000, 1)):
            path = self.head(self.pairs, count)
            rivals = list(self.pair_seconds)
            once = (
                {name: self.run("pair", path, "--backend", name) for name in rivals}
                if count < 10_000
                else self.pair_seconds
            )
            rivals = [name for name in rivals if once[name] < 1.8 * min(once.values())]
            auto, *named = self.best(
                *(partial(self.run, "pair", path, "--backend", name) for name in ["auto", *rivals]), more=more
            )
            best, name = min(zip(named, rivals, strict=True))
            note = f"{auto * count * 1e3:.1f} ms against {best * count * 1e3:.1f} ms on {name}"
            report(f"auto over the best back end, {count} records", auto / best, "x", most=1.1, note=note)

    def split_loop(self) -> None:
        for backend in sorted({"scalar", "clmul", "vpclmul"} & self.pair_seconds.keys()):
            options = [
                "--curve",
                self.curve,
                "--backend",
                backend,
                "--threads",
                "2",
                "--batch",
                "1",
                "--seconds",
                "8",
            ]
            rows = json.loads(subprocess.check_output([self.command, "bench", "--json", *options]))["latency"]
            one, two = (row["seconds"] for row in rows if not row.get("modelled"))
            model = {row["threads"]: row["seconds"] for row in rows if row.get("modelled")}
            modelled = ", ".join(f"{model[1] / model[n]:.2f}x on {n}" for n in (2, 4, 8, 16))
            note = f"{one * 1e6:.0f} us to {two * 1e6:.0f} us; modelled {modelled}"
            report(f"--latency on {backend}, two threads over one", one / two, "x", least=1.6, note=note)

    def signatures_and_threads(self) -> None:
        pair, two, good, exact, bad = self.best(
            partial(self.run, "pair", self.pairs),
            partial(self.run, "pair", self.pairs, threads=min(2, len(CORES))),
            partial(self.run, "verify", self.good),
            partial(self.run, "verify", self.good, "--exact"),
            partial(self.run, "verify", self.bad),
        )
        report("valid signature, in pairings", good / pair, "", most=1.4, note=f"{good * 1e6:.0f} us")
        report("with --exact, in pairings", exact / pair, "", most=2.5, note=f"{exact * 1e6:.0f} us")
        report("all signatures bad, over --exact", bad / exact, "x", most=1.5, note=f"{bad * 1e6:.0f} us")
        report("pair on two threads, over one", pair / two, "x", least=1.8, note=f"{len(CORES)} cores here")

    def latency(self) -> None:
        for kind, path in (("pair", self.pairs), ("verify", self.good)):
            one = self.head(path, 1)
            worst = max(self.run(kind, one) for _ in range(10))
            report(f"one {kind} record, slowest of 10 starts", worst * 1e3, "ms", most=100)

    def slow_pipe(self) -> None:
        for kind, path in (("pair", self.pairs), ("verify", self.good)):
            for rate in (10, 100, 1000):
                wait = self.longest_wait(kind, self.head(path, 4 * rate), rate)
                report(f"longest wait of {kind}, {rate} records/s in a pipe", wait, "s", most=1)

    def memory(self) -> None:
        threads = min(2, len(CORES))
        peak = self.folder / "peak"
        longer = self.head(self.good, 10 * self.records)
        for name, path in (("the input", self.good), ("ten times the input", longer)):
            self.run("verify", path, threads=threads, wrapper=("time", "-f", "%M", "-o", str(peak)))
            report(
                f"verify on {threads} threads, {name}",
                int(peak.read_text()) / 1024,
                "MiB",
                most=128 + 64 * threads,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder with pairslice and eta_openssl")
    parser.add_argument("--records", type=int, default=8192)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--curve", choices=PAIR_TARGETS, action="append")
    options = parser.parse_args()

    machine = json.loads(
        subprocess.check_output([options.build.resolve() / "pairslice", "devices", "--json"])
    )
    print(f"{machine['cpu']}, {options.records} records, best of {options.rounds}", flush=True)
    for curve in options.curve or PAIR_TARGETS:
        print(curve)
        with tempfile.TemporaryDirectory() as folder:
            bench = Bench(options.build.resolve(), Path(folder), curve, options.records, options.rounds)
            for device in machine["devices"]:
                if device["device"] != "cpu" or curve not in device["curves"]:
                    continue
                if device["usable"]:
                    bench.pairing(device["backend"], device["lanes"])
                else:
                    print(f"  pair on {device['backend']}: not measured, {device['reason']}")
            bench.choice()
            bench.split_loop()
            bench.signatures_and_threads()
            bench.latency()
            bench.slow_pipe()
            bench.memory()


if __name__ == "__main__":
    main()
