"""Jobs on a real scheduler and worker processes, all on loopback."""

import gzip
import io
import json
import os
import random
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from distributed import Client
from support import (
    BIN,
    ETHEREUM,
    VECTORS,
    blocks,
    call,
    cli,
    counts,
    sample,
    shell,
    start,
    vectors,
    wait_until,
)

import pairslice.dask
from pairslice.dask import Options

LOOPBACK = "--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"


@contextmanager
def cluster_in(folder):
    """Workers start in another folder than the client's."""
    quiet = {"stderr": subprocess.DEVNULL, "cwd": folder}
    found = "--scheduler-file", folder / "scheduler.json"
    processes = [start("dask", "scheduler", *LOOPBACK, "--port", "0", *found, **quiet)]
    try:
        for _ in range(2):
            processes.append(
                start("dask", "worker", *LOOPBACK, *found, "--nthreads", "1", "--no-nanny", **quiet)
            )
        with Client(scheduler_file=str(found[1]), set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
            yield client, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with cluster_in(tmp_path_factory.mktemp("cluster")) as (client, _):
        yield client


@pytest.fixture(scope="module")
def lines(tmp_path_factory):
    path = sample(tmp_path_factory.mktemp("data") / "in", "verify", 500, *ETHEREUM, "--invalid", "0.004")
    return path.read_bytes().splitlines(keepends=True)


def on(client, *arguments, **options):
    return call(BIN / "pairslice-dask", "--scheduler", client.scheduler.address, *arguments, **options)


def assert_as_on_one_machine(client, *arguments, piece=9000):
    alone, spread = cli(*arguments), on(client, *arguments, "--piece-bytes", piece)
    assert spread.stdout == alone.stdout
    assert (spread.returncode, counts(spread.stderr)) == (alone.returncode, counts(alone.stderr))
    return spread


def running(client):
    return sum(client.run(lambda dask_worker: dask_worker.state.executing_count).values())


@pytest.mark.parametrize("flags", [(), ("--format", "csv", "--failures-only"), ("--fail-fast", "--exact")])
def test_many_kinds_of_file(client, lines, flags):
    chance = random.Random(6)
    noise = [
        b"\n",
        b"# note\r\n",
        b'{"id":"=a,\\"b\\"\\n"}\r',
        b"{broken\n",
        b"\xff\xfe\0\n",
        b"[1]\n",
        b"{} {}\n",
    ]
    rough = lines[:300] + [one for line in lines[300:] for one in (line, chance.choice(noise))]
    records = [json.loads(line) for line in lines[:200]]
    files = {
        "rough": b"".join(rough).rstrip(),
        "cut at the head": b"".join(lines[:200])[50:],
        "packed.gz": gzip.compress(b"".join(lines[:50])),
        "pretty.json": json.dumps(records, indent=1).encode(),
        "wide": b"".join(lines[:100]).decode().encode("utf-16"),
        "table.csv": b"pubkey,message,signature\n" + b"00,00,00\n" * 9000,
    }
    for name, content in files.items():
        Path(name).write_bytes(content)
    assert assert_as_on_one_machine(client, "verify", *ETHEREUM, *flags, *files).returncode == 1


def test_pair_check_and_keys(client):
    sample("pairs", "pair", 100, "--curve", "ss2-1223")
    assert assert_as_on_one_machine(client, "pair", "--curve", "ss2-1223", "pairs").returncode == 0
    assert_as_on_one_machine(client, "check", "--curve", "bls12-381", VECTORS / "bls12-381/check.jsonl")
    record = next(r for r in vectors("bls12-381/verify-min-pk-pop.jsonl") if r["id"] == "committee")
    keys = record.pop("pubkeys")
    Path("in").write_text(json.dumps(record | {"indices": [0, 1, 2, 3]}))
    for table, code in ((keys, 0), ([keys[1], *keys[1:]], 1)):
        Path("keys").write_text("\n".join(table))
        assert (
            assert_as_on_one_machine(client, "verify", *ETHEREUM, "--keys", "keys", "in").returncode == code
        )


def test_bad_files_do_not_stop_the_others(client, lines):
    Path("cut.gz").write_bytes(gzip.compress(b"".join(lines[:400]))[:-20_000])
    Path("empty").touch()
    Path("good").write_bytes(lines[0])
    done = assert_as_on_one_machine(client, "verify", *ETHEREUM, "absent", "cut.gz", "empty", "good")
    assert done.returncode == 2
    for words in ("absent: No such file", "cut.gz: the gzip archive is truncated", "empty: holds no record"):
        assert words in done.stderr


def test_usage_and_back_ends(client, lines):
    Path("in").write_bytes(lines[0])
    for code, words, *arguments in [
        (2, "give a curve", "in"),
        (2, "also an input", *ETHEREUM, "--output", "in", "in"),
        (3, "cuda", *ETHEREUM, "--backend", "cuda", "--output", "out", "in"),
    ]:
        done = on(client, "verify", *arguments)
        assert done.returncode == code and words in done.stderr, done.stderr
    assert not Path("out").exists() and Path("in").read_bytes() == lines[0]
    with pytest.raises(pairslice.UsageError, match="standard input"):
        pairslice.dask.run(client, Options("verify", scheme="chia"), ["-"], "out")
    with pytest.raises(pairslice.UsageError, match="command must be"):
        Options("sign", scheme="chia")


def test_a_worker_of_another_release_is_refused(client, monkeypatch):
    monkeypatch.setattr(pairslice._core, "version", "0.0.0")
    with pytest.raises(pairslice.BackendError, match="the client has 0.0.0"):
        pairslice.dask.run(client, Options("verify", scheme="chia"), ["in"], io.BytesIO())


def test_each_worker_keeps_one_engine_and_takes_a_share(client, lines):
    def engines():
        from pairslice.dask._worker import _KEPT

        return [id(kept.engine[1]) for kept in _KEPT.values()]

    def tasks():
        return client.run(lambda dask_worker: dask_worker.state.executed_count)

    Path("in").write_bytes(b"".join(lines))
    options = Options("verify", scheme="ethereum", piece_bytes=5000)
    before, seen = tasks(), []
    for _ in range(2):
        summary = pairslice.dask.run(client, options, [Path("in")], io.BytesIO())
        assert (summary.records, summary.counts[pairslice.Status.INVALID], bool(summary)) == (500, 2, False)
        seen.append(client.run(engines))
    assert seen[0] == seen[1] and [len(own) for own in seen[0].values()] == [1, 1]
    assert all(count > before[worker] + 2 for worker, count in tasks().items())


def test_a_file_that_changes_is_an_error(client, lines):
    class Meddler(io.BytesIO):
        def write(self, data):
            os.truncate("in", 100_000)
            return super().write(data)

    Path("in").write_bytes(b"".join(lines))
    summary = pairslice.dask.run(
        client, Options("verify", scheme="ethereum", piece_bytes=5000), ["in"], Meddler()
    )
    assert summary.exit_code == 2 and "has changed during the run" in summary.errors[0]


def test_ctrl_c_frees_the_workers(client, lines):
    Path("in.gz").write_bytes(gzip.compress(b"".join(lines)) * 400)
    slow = "--backend", "scalar", "--exact"
    address = client.scheduler.address
    job = start(
        "pairslice-dask", "verify", *ETHEREUM, *slow, "--scheduler", address, "--output", "out", "in.gz"
    )
    wait_until(lambda: any("pairslice" in str(keys) for keys in client.processing().values()))
    job.send_signal(signal.SIGINT)
    assert job.communicate()[1] == "pairslice-dask: interrupted\n"
    assert job.returncode == 130 and not Path("out").exists()
    wait_until(lambda: running(client) == 0)


def test_ctrl_c_on_a_terminal_stops_the_local_cluster_quietly(lines):
    Path("in").write_bytes(b"".join(lines * 40))
    flags = "--backend", "scalar", "--workers", "2", "--piece-bytes", "5000", "--output", "out"
    job = start("pairslice-dask", "verify", *ETHEREUM, *flags, "in", start_new_session=True)
    wait_until(lambda: Path("out.partial").exists() and Path("out.partial").stat().st_size)
    os.killpg(job.pid, signal.SIGINT)
    assert (job.communicate()[1], job.returncode) == ("pairslice-dask: interrupted\n", 130)


def test_a_worker_is_killed_in_the_middle(tmp_path, lines):
    Path("in").write_bytes(b"".join(lines * 8))
    with cluster_in(tmp_path) as (client, workers):

        class Killer(io.BytesIO):
            def write(self, data):
                if self.tell() > 20_000 and workers[0].poll() is None:
                    workers[0].kill()
                    workers[0].wait()
                return super().write(data)

        output = Killer()
        summary = pairslice.dask.run(
            client, Options("verify", scheme="ethereum", piece_bytes=50_000), ["in"], output
        )
        assert len(client.nthreads()) == 1
    alone = cli("verify", *ETHEREUM, "in")
    assert output.getvalue().decode() == alone.stdout
    assert counts(f"program: {summary}") == counts(alone.stderr)


def test_the_manual_runs():
    """Slurm is a pair of scripts that run a job here, and the cluster's network is loopback."""
    shell("\n".join(blocks("large-jobs.md", "sh")))
    for name, body in {
        "sbatch": 'cp "$1" job.sh; setsid sh job.sh >job.log 2>&1 & echo "Submitted batch job $!"',
        "scancel": 'kill -s KILL -- "-$1"',
    }.items():
        Path(name).write_text(f"#!/bin/sh\n{body}\n")
        Path(name).chmod(0o755)
    (example,) = blocks("large-jobs.md", "python")
    for there, here in {'"ib0"': '"lo"', "cores=16": "cores=2", "jobs=8": "jobs=1"}.items():
        assert there in example
        example = example.replace(there, here)
    environment = {**os.environ, "PATH": f"{os.getcwd()}:{os.environ['PATH']}", "HOME": os.getcwd()}
    done = call(sys.executable, "-c", example, env=environment)
    assert done.returncode == 0 and done.stdout.startswith("600 records: 600 valid"), done.stderr
    assert Path("slurm.jsonl").read_text() == Path("out.jsonl").read_text()
