"""The serial part of the pipeline, and the rates that it would allow on many cores."""

import argparse
import contextlib
import json
import os
import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path

from harness import CORES, Harness, check_result, report

FIELDS = ("id", "pubkey", "message", "signature")


def thread_seconds(bench: Harness, paths: list[Path], threads: int) -> list[float]:
    """The CPU time of each thread of `verify`: the writer's, the reader's, and then the pool's."""
    output = bench.folder / "results.jsonl"
    output.unlink(missing_ok=True)
    options = ["--device", "cpu", "--threads", str(threads), "--output", str(output)]
    seconds: dict[int, float] = {}
    with subprocess.Popen([bench.command, "verify", *bench.flags, *options, *paths]) as child:
        while child.poll() is None:
            for stats in Path(f"/proc/{child.pid}/task").glob("*/schedstat"):
                with contextlib.suppress(OSError):  # The thread has ended.
                    seconds[int(stats.parent.name)] = int(stats.read_text().split()[0]) / 1e9
            time.sleep(0.004)
    return list(seconds.values())


def check_results(bench: Harness, expected: list[str]) -> None:
    with (bench.folder / "results.jsonl").open() as results:
        for number, (record, result) in enumerate(zip(expected, results, strict=True)):
            check_result(["verify"], number + 1, record, result)


def save_forms(bench: Harness, records: list[str]) -> dict[str, Path]:
    rows = [[json.loads(record)[field] for field in FIELDS] for record in records]
    objects = [json.dumps(dict(zip(FIELDS, row, strict=True))) for row in rows]
    texts = {
        "JSON Lines": "".join(f"{text}\n" for text in objects),
        "CSV": "".join(",".join(row) + "\n" for row in [FIELDS, *rows]),
        "CSV with quotes": "".join('"' + '","'.join(row) + '"\n' for row in [FIELDS, *rows]),
        "a JSON array on one line": f"[{','.join(objects)}]",
    }
    for name, text in texts.items():
        (bench.folder / name).write_text(text)
    return {name: bench.folder / name for name in texts}


def start_up_seconds(bench: Harness, path: Path) -> float:
    """The CPU time of a run that judges nothing, since its shard is empty."""
    with subprocess.Popen([bench.command, "verify", *bench.flags, "--shard", "2/2", path]) as child:
        usage = os.wait4(child.pid, 0)[2]
    return usage.ru_utime + usage.ru_stime


def serial_part(bench: Harness, sample: Path) -> None:
    records = sample.read_text().splitlines()
    (start_up,) = bench.best(partial(start_up_seconds, bench, bench.head(sample, 1)))
    for name, path in save_forms(bench, records).items():
        runs = []
        for _ in range(bench.rounds):
            writer, reader, *pool = thread_seconds(bench, [path], len(CORES))
            check_results(bench, records)
            runs.append(((writer - start_up + reader) / len(records), sum(pool) / len(records)))
        serial, parallel = (min(times) for times in zip(*runs, strict=True))
        most = 0 if "array" in name else 0.3
        report(f"Serial part, {name}", serial * 1e6, "us", most=most, note=f"of {parallel * 1e6:.0f} us")
        for cores in (16, 64, 192) if name == "JSON Lines" else ():
            seconds = serial + parallel / cores  # Amdahl's law
            note = f"{1 / seconds:,.0f} records/s"
            report(f"  Modelled speed-up on {cores} cores", (serial + parallel) / seconds, "x", note=note)


def busiest_thread(bench: Harness, sample: Path, count: int) -> None:
    """Each key lacks its flag of compression, so no record comes to any arithmetic."""
    record = json.loads(sample.read_text().partition("\n")[0])
    record |= {"pubkey": "0" + record["pubkey"][1:], "expect": {"reason": "bad-encoding"}}
    line = json.dumps(record)
    path = bench.folder / "refused.jsonl"
    path.write_text(f"{line}\n" * count)

    def share() -> float:
        seconds = thread_seconds(bench, [path], 32)
        check_results(bench, [line] * count)
        return 100 * max(seconds) / sum(seconds)

    report(f"The busiest of 32 threads, on {count:,} refusals", bench.best(share)[0], "%", most=12)


def small_files(bench: Harness, sample: Path) -> None:
    records = sample.read_text().splitlines(keepends=True)[:8000]
    paths = [bench.folder / f"small-{index}.jsonl" for index in range(len(records) // 8)]
    for index, path in enumerate(paths):
        path.write_text("".join(records[8 * index : 8 * index + 8]))

    def seconds(files: list[Path]) -> float:
        total = sum(thread_seconds(bench, files, 1))
        check_results(bench, records[: 8 * len(paths)])
        return total

    many, one = bench.best(partial(seconds, paths), partial(seconds, [bench.head(sample, 8 * len(paths))]))
    report(f"Time of {len(paths):,} files of 8 records, over one file", many / one, "x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--records", type=int, default=200_000)
    parser.add_argument("--refusals", type=int, default=600_000)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PAIRSLICE_CACHE_DIR"] = folder
        build = arguments.build.resolve()
        bench = Harness(build, Path(folder), "bls12-381", arguments.records, arguments.rounds)
        sample = bench.sample("verify", 0, "--same-message")
        print(f"The pipeline, {bench.records:,} signatures on one message, best of {bench.rounds}")
        serial_part(bench, sample)
        busiest_thread(bench, sample, arguments.refusals)
        small_files(bench, sample)


if __name__ == "__main__":
    main()
