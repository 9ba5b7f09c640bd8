"""--resume, on the installed command."""

import fcntl
import gzip
import hashlib
import json
import os
import random
import re
import resource
import shutil
import signal
import time
from pathlib import Path

import pytest
from support import ETHEREUM, ROOT, VECTORS, cli, counts, deposit, sample, start, wait_until

RESUME = ("--output", "out", "--resume")
MORE = VECTORS / "bls12-381" / "more"
OUT, PARTIAL, CHECKPOINT = Path("out"), Path("out.partial"), Path("out.checkpoint")


@pytest.fixture(scope="module")
def signatures(tmp_path_factory):
    path = sample(tmp_path_factory.mktemp("data") / "in", "verify", 500, *ETHEREUM, "--invalid", "0.004")
    return path.read_text().splitlines(keepends=True)


def done():
    return int(re.search(r"^done (\d+)", CHECKPOINT.read_text(), re.M)[1]) if CHECKPOINT.exists() else -1


def seal(body):
    CHECKPOINT.write_text(f"{body}sha256 {hashlib.sha256(body.encode()).hexdigest()}\n")


def stop_after(count, lines, *command):
    """Leaves what a run on `lines` would if it were killed after `count`, part of a row included."""
    Path("in").write_text("".join(lines[:count]))
    assert cli(*command, *RESUME, "in").returncode < 2
    whole = "".join(lines).encode()
    Path("in").write_bytes(whole)
    body = re.sub(r"^(finished|sha256 .*)\n", "", CHECKPOINT.read_text(), flags=re.M)
    seal(
        re.sub(r"^input \d+ \w+", f"input {len(whole)} {hashlib.sha256(whole).hexdigest()}", body, flags=re.M)
    )
    PARTIAL.write_bytes(OUT.read_bytes() + b'{"record":')
    OUT.unlink()


def assert_finishes_as_unbroken(*command):
    whole, resumed = cli(*command), cli(*command, *RESUME)
    assert (resumed.returncode, counts(resumed.stderr)) == (whole.returncode, counts(whole.stderr))
    assert OUT.read_text() == whole.stdout
    assert not PARTIAL.exists()
    return resumed.stderr


def assert_refused(words, *command):
    before = {path: path.read_bytes() for path in Path().glob("out*")}
    refused = cli(*command)
    assert refused.returncode == 2 and re.search(words, refused.stderr), refused.stderr
    assert {path: path.read_bytes() for path in Path().glob("out*")} == before


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT, signal.SIGTERM])
def test_stopped_again_and_again(signatures, how):
    Path("a").write_text("".join(signatures))
    Path("b.gz").write_bytes(gzip.compress("".join(signatures * 6).encode()))
    command = "verify", *ETHEREUM, "--format", "csv", "a", "b.gz"
    chance = random.Random(how)
    for attempt in range(6):
        before = done()
        child = start("pairslice", *command, *RESUME, "--latency", "--threads", "1")
        if attempt % 2 or how != signal.SIGKILL:
            wait_until(lambda before=before: done() > max(before, 0))
        time.sleep(chance.uniform(0, 0.05))
        child.send_signal(how)
        child.communicate()
        assert child.returncode == -how
        assert not OUT.exists()
    assert "; resumed after" in assert_finishes_as_unbroken(*command)


@pytest.mark.parametrize("room", [0, 100, 700, 5000])
def test_a_full_disk(signatures, room):
    Path("in").write_text("".join(signatures[:200]))
    command = "verify", *ETHEREUM, "--latency", "in"
    full = cli(*command, *RESUME, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
    assert full.returncode == 2 and "cannot write out." in full.stderr
    assert not OUT.exists()
    assert_finishes_as_unbroken(*command[:-2], "in")


@pytest.mark.parametrize(
    "flags", [(), ("--failures-only",), ("--fail-fast",), ("--shard", "2/3", "--format", "csv")]
)
@pytest.mark.parametrize("count", [2, 4, 9])
def test_an_earlier_failure_counts(signatures, flags, count):
    lines = [*signatures[:1], "{broken\n", *signatures[1:8]]
    stop_after(count, lines, "verify", *ETHEREUM, *flags)
    assert_finishes_as_unbroken("verify", *ETHEREUM, *flags, "in")


def test_finished_records_are_not_computed_again(signatures):
    stop_after(3, signatures[:5], "verify", *ETHEREUM)
    seal(re.sub(r"statuses .*", "statuses 0 1000 0 0", CHECKPOINT.read_text().rpartition("sha256 ")[0]))
    assert counts(cli("verify", *ETHEREUM, *RESUME, "in").stderr) == "1002 records: 1002 valid"


@pytest.mark.parametrize("count", [1, 2, 3])
def test_a_broken_link_is_found_across_a_stop(count):
    rounds = (MORE / "pedersen-bls-chained.jsonl").read_text().splitlines(keepends=True)
    fork = (MORE / "forked.jsonl").read_text().splitlines(keepends=True)[0]
    command = "drand", "--chain", MORE / "pedersen-bls-chained.json"
    stop_after(count, [rounds[0], rounds[1], "{}\n", fork, rounds[3]], *command)
    assert "with 1 gap" in assert_finishes_as_unbroken(*command, "in")
    assert "does not link" in OUT.read_text()


def test_repeated_keys_are_counted_across_a_stop():
    lines = (MORE / "deposits.jsonl").read_text().splitlines(keepends=True)
    command = "deposits", "--network", "mainnet", "--failures-only"
    stop_after(7, lines * 2, *command)
    assert "5 repeated keys" in assert_finishes_as_unbroken(*command, "in")


@pytest.mark.parametrize("flags", [(), ("--failures-only",), ("--format", "csv"), ("--shard", "1/2")])
def test_deposits_are_judged_against_those_before_a_stop(flags):
    first, other, small = deposit(7, 1), deposit(7, 2), deposit(8, 1, gwei=32)
    unsigned = other.replace("32000000000", "31000000000")
    command = "deposits", "--network", "mainnet", *flags
    stop_after(5, [unsigned, "{}\n", first, first, small, small, other, small, first], *command)
    summary = assert_finishes_as_unbroken(*command, "in")
    assert "resumed after" in summary and "below the contract's minimum of 1 ETH" in summary
    assert OUT.read_text().count("record 3 gave this key other") == 1


def test_a_fork_is_found_far_from_its_round_across_a_stop():
    rounds = (MORE / "pedersen-bls-chained.jsonl").read_text().splitlines(keepends=True)
    fork = (MORE / "forked.jsonl").read_text().splitlines(keepends=True)[0]
    command = "drand", "--chain", MORE / "pedersen-bls-chained.json", "--failures-only"
    stop_after(3, [rounds[2], fork, rounds[0], fork, rounds[3]], *command)
    assert "3 valid, 2 invalid" in assert_finishes_as_unbroken(*command, "in")


def test_a_run_never_renames_another_runs_file(signatures):
    Path("in").write_text("".join(signatures * 20))
    child = start("pairslice", "verify", *ETHEREUM, *RESUME, "--latency", "in")
    wait_until(lambda: done() > 0)
    Path("other").write_text("another run's")
    Path("other").rename(PARTIAL)
    assert "out.partial was removed or replaced" in child.communicate()[1]
    assert (child.returncode, OUT.exists(), PARTIAL.read_text()) == (2, False, "another run's")


def test_a_finished_job_only_repeats_its_summary(signatures):
    Path("in").write_text("".join([*signatures[:3], "{}\n"]))
    command = "verify", *ETHEREUM, "in"
    assert_finishes_as_unbroken(*command)
    written = OUT.stat().st_mtime_ns
    assert "finished earlier" in assert_finishes_as_unbroken(*command)
    assert OUT.stat().st_mtime_ns == written
    OUT.rename(PARTIAL)  # as if killed just before the renaming
    assert "finished earlier" in assert_finishes_as_unbroken(*command)
    OUT.write_text(OUT.read_text() + "\n")
    assert_refused("out has changed", *command, *RESUME)
    OUT.unlink()
    assert "finished earlier" not in assert_finishes_as_unbroken(*command)


@pytest.mark.parametrize(
    "command, words",
    [
        (("verify", "--scheme", "chia"), '--scheme was "ethereum", and is now "chia"'),
        (("hash", *ETHEREUM), 'command was "verify"'),
        (("verify", *ETHEREUM, "in"), "number of input files"),
        *(
            (("verify", *ETHEREUM, *flag.split()), f"{flag.split()[0]} was not given")
            for flag in (
                *("--dst x", "--format csv", "--input-format json", "--shard 1/2", "--keys in"),
                *("--exact", "--possession", "--failures-only", "--fail-fast"),
            )
        ),
    ],
)
def test_changed_options_are_refused(signatures, command, words):
    stop_after(2, signatures[:4], "verify", *ETHEREUM)
    assert_refused(words, *command, *RESUME, "in")


def test_changed_settings_are_refused():
    stop_after(1, ["{}\n"] * 2, "deposits", "--network", "mainnet")
    assert_refused("--network was", "deposits", "--network", "hoodi", *RESUME, "in")
    PARTIAL.unlink()
    stop_after(1, ["{}\n"] * 2, "drand", "--chain", "quicknet")
    assert_refused("--chain was", "drand", "--chain", "default", *RESUME, "in")


def test_changed_input_is_refused_but_a_copy_is_not(signatures):
    stop_after(2, signatures[:4], "verify", *ETHEREUM)
    text, times = Path("in").read_text(), os.stat("in")
    command = "verify", *ETHEREUM, *RESUME, "in"
    Path("in").write_text(text.replace("sample-1", "sample-9"))
    os.utime("in", ns=(times.st_atime_ns, times.st_mtime_ns))
    assert_refused('"in" has changed: its content differs', *command)
    Path("in").write_text(text + "\n")
    assert_refused(f"it had {len(text)} bytes", *command)
    Path("copy").write_bytes(gzip.compress(text.encode()))
    assert "resumed after 2" in assert_finishes_as_unbroken(
        "verify", *ETHEREUM, "--backend", "scalar", "copy"
    )


def test_input_that_changes_under_a_run_is_an_error(signatures):
    Path("in").write_text("".join(signatures * 20))
    child = start("pairslice", "verify", *ETHEREUM, *RESUME, "--latency", "in")
    wait_until(lambda: done() > 0)
    with open("in", "a") as file:
        file.write("\n")
    assert "has changed during the run" in child.communicate()[1]
    assert child.returncode == 2 and not OUT.exists()


def test_damage_is_refused(signatures):
    stop_after(2, signatures[:4], "verify", *ETHEREUM)
    command = "verify", *ETHEREUM, *RESUME, "in"
    saved, rows = CHECKPOINT.read_text(), PARTIAL.read_text()
    for text, words in [
        (saved.replace("checkpoint 2", "checkpoint 3"), "format version 3"),
        (saved.replace("done 2", "done 3"), "is damaged"),
        (saved[:-1], "is damaged"),
        ("", "is damaged"),
    ]:
        CHECKPOINT.write_text(text)
        assert_refused(words, *command)
    CHECKPOINT.write_text(saved)
    for text in (rows[:20], rows.replace("valid", "VALID")):
        PARTIAL.write_text(text)
        assert_refused("out.partial has changed", *command)
    CHECKPOINT.unlink()
    assert "resumed" not in assert_finishes_as_unbroken("verify", *ETHEREUM, "in")


def test_two_runs_do_not_share_an_output(signatures):
    stop_after(2, signatures[:4], "verify", *ETHEREUM)
    with PARTIAL.open() as held:
        fcntl.flock(held, fcntl.LOCK_EX)
        assert_refused("another run", "verify", *ETHEREUM, *RESUME, "in")


def test_bad_files_are_refused_before_any_work(signatures):
    Path("in").write_text(signatures[0])
    Path("cut.gz").write_bytes(gzip.compress(signatures[0].encode())[:-1])
    Path("empty").touch()
    os.mkfifo("pipe")
    OUT.write_text("older")
    shutil.copy("in", "x.partial")
    for words, *arguments in [
        ("needs --output", "--resume", "in"),
        ("standard input is not one", *RESUME),
        ("pipe is not one", *RESUME, "in", "pipe"),
        ("pipe is not one", "--output", "pipe", "--resume", "in"),
        ("absent: No such file", *RESUME, "in", "absent"),
        ("empty: holds no record", *RESUME, "in", "empty"),
        ("holds no key", *RESUME, "--keys", "empty", "in"),
        ("truncated", *RESUME, "in", "cut.gz"),
        ("also an input", "--output", "./in", "--resume", "in"),
        ("also an input", "--output", "x", "--resume", "x.partial"),
    ]:
        assert_refused(words, "verify", *ETHEREUM, *arguments)


def restore(name):
    """These files stay as they are: every release must finish them."""
    shutil.copytree(ROOT / "tests" / "stored" / f"checkpoint-{name}", ".", dirs_exist_ok=True)


@pytest.mark.parametrize("name", ["1-deposits", "1-drand", "2-deposits"])
def test_stored_checkpoints_open(name):
    restore(name)
    setting = ("--chain", MORE / "pedersen-bls-chained.json") if "drand" in name else ("--network", "mainnet")
    assert "resumed after 3" in assert_finishes_as_unbroken(name[2:], *setting, "in")
    assert CHECKPOINT.read_text().startswith("pairslice-checkpoint 2\n")


@pytest.mark.parametrize(
    "name, command",
    [
        ("1-stray-row", ("hash", *ETHEREUM)),
        ("1-fenced-record", ("hash", *ETHEREUM)),
        ("1-two-credentials", ("deposits", "--network", "mainnet")),
        ("1-no-scheme", ("verify", "--curve", "bls12-381")),
        ("1-shifted-keys", ("verify", *ETHEREUM, "--keys", "keys")),
    ],
)
def test_a_wrong_exit_0_of_version_1_is_not_repeated(name, command):
    restore(name)
    said = assert_finishes_as_unbroken(*command, "in")
    assert "starts over" in said and re.search("invalid|malformed", said)


def test_a_sound_finished_job_of_version_1_is_not_done_again():
    restore("1-finished")
    assert "finished earlier" in assert_finishes_as_unbroken("hash", *ETHEREUM, "in")


def test_proofs_go_on_only_under_the_same_key():
    folder = VECTORS / "groth16" / "bn254"
    command = "groth16", "--key", folder / "key.json"
    stop_after(12, (folder / "proofs.jsonl").read_text().splitlines(keepends=True), *command)
    sample("other", "groth16", 1, "--curve", "bn254", "--inputs", 4, "--key-output", "key")
    assert_refused("--key", "groth16", "--key", "key", *RESUME, "in")
    assert "resumed after 12" in assert_finishes_as_unbroken(*command, "in")


def test_openings_go_on_only_under_the_same_setup_and_mode():
    stop_after(30, (VECTORS / "kzg" / "point.jsonl").read_text().splitlines(keepends=True), "kzg")
    assert_refused("--recompute", "kzg", "--recompute", *RESUME, "in")
    # With τ = 1, every power is the generator.
    words = (ROOT / "build/ckzg/trusted_setup.txt").read_text().split()
    Path("setup").write_text(
        json.dumps({"g1_monomial": [words[-4096]] * 64, "g2_monomial": [words[4098]] * 65})
    )
    assert_refused("--setup", "kzg", "--setup", "setup", *RESUME, "in")
    assert "resumed after 30" in assert_finishes_as_unbroken("kzg", "in")
