"""Times `beacon` on one thread, from a file, and measures its memory."""

import argparse
import json
import random
import subprocess
import tempfile
from functools import partial
from pathlib import Path

from harness import Harness, report

BLOCKS = 300
TABLE_KEYS = 2_000_000
# Each with the CPU's flags that it needs, and the most milliseconds for a block.
HASHERS = {
    "avx512+sha-ni": (["avx512f", "sha_ni"], 1),
    "sha-ni": (["sha_ni"], 1),
    "avx512": (["avx512f"], 2.5),
    "avx2": (["avx2"], 2.5),
    "portable": ([], 2.5),
}


class Bench:
    def __init__(self, build: Path, folder: Path, records: int, rounds: int) -> None:
        self.messages = Harness(build, folder, "bls12-381", records, rounds)
        self.harness = Harness(build, folder, "bls12-381", BLOCKS, rounds)
        self.folder = folder
        self.blocks = self.sample(self.harness, "block", "--context-output", str(folder))

    def sample(self, harness: Harness, kind: str, *options: str) -> Path:
        path = self.folder / f"{kind}.jsonl"
        options = ("--kind", kind, "--count", str(harness.records), "--output", str(path), *options)
        subprocess.run([harness.command, "sample", "beacon", "--quiet", *options], check=True)
        return path

    def run(self, path: Path, *options: str, keys: str = "keys.txt", wrapper: tuple[str, ...] = ()) -> float:
        context = {
            "--keys": keys,
            "--committees": "committees.json",
            "--sync-committees": "sync-committees.json",
        }
        flags = [f"{flag}={self.folder / name}" for flag, name in context.items()]
        return self.harness.run("beacon", path, "--network", "mainnet", *flags, *options, wrapper=wrapper)

    def peak(self, path: Path, keys: str = "keys.txt") -> int:
        """In bytes."""
        file = self.folder / "peak"
        self.run(path, "--device", "cpu", keys=keys, wrapper=("time", "-f", "%M", "-o", str(file)))
        return 1024 * int(file.read_text())

    def time_messages(self) -> None:
        harness = self.messages
        plain = partial(harness.run, "verify", harness.sample("verify", 0))
        for kind in ("bls-change", "registration"):
            own = partial(harness.run, "beacon", self.sample(harness, kind), "--network", "mainnet")
            base, time = harness.best(plain, own)
            report(
                f"{kind}, over verify",
                time / base,
                "x",
                most=1.1,
                note=f"{1e6 * time:.0f} us against {1e6 * base:.0f} us",
            )

    def time_blocks(self) -> None:
        """A sampled block has no exits, so checking only those leaves its parsing and hashing."""
        unchecked = self.folder / "unchecked.jsonl"
        with self.blocks.open() as lines, unchecked.open("w") as out:
            for line in lines:
                print(
                    json.dumps(json.loads(line) | {"expect": {"status": "ok"}}, separators=(",", ":")),
                    file=out,
                )
        flags = Path("/proc/cpuinfo").read_text().split()
        for hasher, (needs, most) in HASHERS.items():
            if not set(needs) <= set(flags):
                continue
            setting = ("env", f"PAIRSLICE_SHA256={hasher}")
            [time] = self.harness.best(
                partial(self.run, unchecked, "--only", "voluntary_exits", "--device", "cpu", wrapper=setting)
            )
            report(f"parse and hash a block, with {hasher}", 1e3 * time, "ms", most=most)
        [time] = self.harness.best(partial(self.run, self.blocks))
        report("a whole block", 1e3 * time, "ms", note="11 signatures by 4,500 keys")

    def measure_table(self) -> None:
        """The keys that no record uses need not be points."""
        keys = (self.folder / "keys.txt").read_text().splitlines(keepends=True)
        chance = random.Random(1)
        with (self.folder / "many.txt").open("w") as file:
            file.writelines(keys)
            file.writelines(f"0x{chance.randbytes(48).hex()}\n" for _ in range(TABLE_KEYS - len(keys)))
        first = self.harness.head(self.blocks, 1)
        [time] = self.harness.best(partial(self.run, first, keys="many.txt"))
        report(f"the first block, with {TABLE_KEYS:,} keys", time, "s", most=2)
        report(
            "bytes for each of those keys",
            (self.peak(first, "many.txt") - self.peak(first)) / TABLE_KEYS,
            "",
            most=64,
        )

    def measure_growth(self) -> None:
        few, many = self.peak(self.blocks), self.peak(self.harness.head(self.blocks, 10 * BLOCKS))
        report(
            "peak memory for ten times the blocks", many / few, "x", most=1.1, note=f"{many / 2**20:.0f} MiB"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("--records", type=int, default=8192)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        print(f"beacon, best of {options.rounds}")
        bench = Bench(options.build, Path(folder), options.records, options.rounds)
        bench.time_messages()
        bench.time_blocks()
        bench.measure_table()
        bench.measure_growth()


if __name__ == "__main__":
    main()
