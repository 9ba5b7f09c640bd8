"""Jobs on a real scheduler and worker processes, all on loopback."""

import fcntl
import gzip
import io
import json
import os
import random
import signal
import socket
import ssl
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest
from distributed import Client
from support import (
    BIN,
    ETHEREUM,
    ROOT,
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
        b'# {"pubkey":""}\n',
        b'# end{"pubkey":""}\n',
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


def test_beacon_and_wrapped_records(client):
    folder = VECTORS / "beacon"
    context = ["--keys", folder / "keys.txt", "--committees", folder / "committees.json"]
    context += [
        word
        for name in ("sync-committees.jsonl", "sync-keys.json.gz")
        for word in ("--sync-committees", folder / name)
    ]
    replies = [
        json.dumps({"data": [block] * (i % 3)}) for i, block in enumerate(vectors("beacon/blocks.jsonl"))
    ]
    Path("replies").write_text("\n".join(replies))
    Path("empty").write_text(replies[0])
    flags = "--network", "mainnet", "--keep", "message.slot", "--format", "csv"
    spread = assert_as_on_one_machine(client, "beacon", *flags, *context, "replies", "empty", piece=70000)
    assert ",valid," in spread.stdout and "29 empty wrappers" in spread.stderr
    assert on(client, "beacon", *flags, "empty").returncode == 2
    root = "39ff9ed4e0331740ff3037984799b6cedd7c5795b35ec0a3df43f2611a032740"
    config = "--config", folder / "devnet.json", "--genesis-validators-root", root
    assert (
        '"valid"'
        in assert_as_on_one_machine(client, "beacon", *config, *context, folder / "devnet.jsonl").stdout
    )


def test_groth16_and_kzg(client):
    folder = VECTORS / "groth16" / "bn254"
    Path("key").write_bytes((folder / "key-gnark.bin").read_bytes())
    packed = "--curve", "bn254", "--encoding", "gnark", "--key", "key", folder / "proofs-gnark.jsonl"
    assert '"valid"' in assert_as_on_one_machine(client, "groth16", *packed, piece=2000).stdout
    good = vectors("groth16/bn254/proofs.jsonl")[0]
    Path("public").write_text(json.dumps(good["inputs"]))
    Path("proof").write_text(json.dumps(good["proof"]))
    shared = "--public", "public", "proof"
    assert assert_as_on_one_machine(client, "groth16", "--key", folder / "key.json", *shared).returncode == 0
    forgeable = "groth16", "--key", folder / "bad-keys/delta-equals-gamma.json", *shared
    assert on(client, *forgeable).returncode == on(client, "groth16", "proof").returncode == 2
    assert "warning" in on(client, *forgeable, "--allow-forgeable-key").stderr

    files = VECTORS / "kzg/point.jsonl", VECTORS / "kzg/cell.jsonl"
    assert (
        " proofs" in assert_as_on_one_machine(client, "kzg", "--format", "csv", *files, piece=400000).stderr
    )
    setup = "--setup", ROOT / "build/ckzg/trusted_setup.txt"
    blobs = sample("blobs", "kzg", 3, "--form", "blob")
    assert assert_as_on_one_machine(client, "kzg", "--recompute", *setup, blobs, piece=400000).returncode == 0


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


def test_the_output_is_guarded_as_the_commands_is(client, lines):
    def run(*arguments):
        return on(client, "verify", *ETHEREUM, "--output", "out", *arguments)

    Path("in").write_bytes(lines[0])
    Path("out").write_bytes(lines[1])
    assert "--force" in run("in").stderr and Path("out").read_bytes() == lines[1]
    assert run("--force", "--", "in").returncode == 0
    results = Path("out").read_text()
    assert results == cli("verify", *ETHEREUM, "in").stdout

    mistyped = run("no\x1b[2Jsuch")
    assert mistyped.returncode == 2 and "no\\u001b[2Jsuch: No such file" in mistyped.stderr
    assert "has no value" in run("--dst=", "in").stderr
    with open("out.partial", "w") as held:
        fcntl.flock(held, fcntl.LOCK_EX)
        assert "another run is writing out.partial" in run("in").stderr
    Path("out.partial").write_text(results)
    Path("out.checkpoint").touch()
    assert "--resume can finish" in run("in").stderr
    assert Path("out").read_text() == Path("out.partial").read_text() == results

    assert run("--force", "in", "absent").returncode == 2
    assert not Path("out").exists() and '"valid"' in Path("out.partial").read_text()


def test_a_file_that_is_replaced_after_its_last_piece_is_an_error(client, lines):
    class Meddler(io.BytesIO):
        def write(self, data):
            os.replace("other", "in")
            return super().write(data)

    Path("in").write_bytes(lines[0])
    Path("other").write_bytes(lines[1])
    summary = pairslice.dask.run(client, Options("verify", scheme="ethereum"), ["in"], Meddler())
    assert summary.exit_code == 2 and "has changed during the run" in summary.errors[0]


def test_a_failed_engine_is_dropped_and_its_pieces_go_to_another_worker(client, lines):
    def break_engine(dask_worker):
        from pairslice.dask._worker import _KEPT, _Kept

        class Broken:
            def run_piece(self, *_):
                raise pairslice.BackendError("it is out of memory")

        _KEPT[dask_worker] = _Kept(engine=(("auto", (), 1), Broken()))

    def run():
        output = io.BytesIO()
        summary = pairslice.dask.run(
            client, Options("verify", scheme="ethereum", piece_bytes=5000), ["in"], output
        )
        assert output.getvalue().decode() == alone
        return summary.warnings

    Path("in").write_bytes(b"".join(lines))
    alone = cli("verify", *ETHEREUM, "in").stdout
    worker = min(client.nthreads())
    client.run(break_engine, workers=[worker])
    assert run() == [f"the worker {worker} was left out: it is out of memory"]
    assert run() == []


def test_a_scheduler_without_the_package_is_named(client, lines):
    def hide():
        sys.hidden = {
            name: sys.modules.pop(name) for name in list(sys.modules) if name.startswith("pairslice")
        }
        sys.modules["pairslice"] = None

    def restore():
        del sys.modules["pairslice"]
        sys.modules.update(sys.hidden)

    client.run_on_scheduler(hide)
    try:
        done = on(client, "verify", *ETHEREUM, "in")
    finally:
        client.run_on_scheduler(restore)
    assert done.returncode == 3 and "the scheduler cannot read the tasks" in done.stderr, done.stderr


def answer_without_a_key(port):
    """What one of the job's own ports says to HTTP, or else to TLS without a certificate."""
    with socket.create_connection(("127.0.0.1", port), timeout=60) as plain, suppress(ConnectionError):
        plain.sendall(b"GET /health HTTP/1.0\r\n\r\n")
        if (answer := plain.recv(100)).startswith(b"HTTP"):
            return answer.split()[1].decode()
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    context.minimum_version = ssl.TLSVersion.TLSv1_3  # whose server judges the client after the handshake
    with (
        context.wrap_socket(socket.create_connection(("127.0.0.1", port), timeout=60)) as secure,
        suppress(ssl.SSLError, ConnectionError),
    ):
        assert secure.recv(1) == b""
    return "refused"


def test_the_local_cluster_serves_nobody_without_its_keys(lines):
    Path("in").write_bytes(b"".join(lines * 400))
    flags = "--workers", "1", "--piece-bytes", "5000", "--output", "out"
    job = start("pairslice-dask", "verify", *ETHEREUM, *flags, "in")
    wait_until(lambda: Path("out.partial").exists() and Path("out.partial").stat().st_size)
    family = [psutil.Process(job.pid), *psutil.Process(job.pid).children(recursive=True)]
    try:
        ports = [c.laddr for one in family for c in one.net_connections() if c.status == psutil.CONN_LISTEN]
        assert {port.ip for port in ports} == {"127.0.0.1"}
        answers = [answer_without_a_key(port.port) for port in ports]
    finally:
        job.terminate()
    assert answers.count("refused") == 3 and set(answers) <= {"refused", "404"}
    assert (job.communicate()[1], job.returncode) == ("pairslice-dask: interrupted\n", -signal.SIGTERM)
    assert not Path("out").exists()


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
    assert job.returncode == -signal.SIGINT and not Path("out").exists()
    wait_until(lambda: running(client) == 0)


def test_ctrl_c_on_a_terminal_stops_the_local_cluster_quietly(lines):
    Path("in").write_bytes(b"".join(lines * 40))
    flags = "--backend", "scalar", "--workers", "2", "--piece-bytes", "5000", "--output", "out"
    job = start("pairslice-dask", "verify", *ETHEREUM, *flags, "in", start_new_session=True)
    wait_until(lambda: Path("out.partial").exists() and Path("out.partial").stat().st_size)
    os.killpg(job.pid, signal.SIGINT)
    assert (job.communicate()[1], job.returncode) == ("pairslice-dask: interrupted\n", -signal.SIGINT)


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
