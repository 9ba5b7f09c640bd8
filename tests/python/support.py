"""Runs the installed commands, and reads the vectors."""

import hashlib
import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
VECTORS = ROOT / "tests" / "vectors"
BIN = Path(sys.executable).parent
ETHEREUM = ("--scheme", "ethereum")
PATIENCE = 120


def call(*command, **options):
    options = {"capture_output": True, "text": True, "timeout": PATIENCE, **options}
    return subprocess.run([str(word) for word in command], **options)


def succeed(*command, **options):
    done = call(*command, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def cli(*arguments, **options):
    return call(BIN / "pairslice", *arguments, **options)


def start(program, *arguments, **options):
    options = {"stderr": subprocess.PIPE, "text": True, **options}
    return subprocess.Popen([str(word) for word in (BIN / program, *arguments)], **options)


def sample(path, kind, count, *flags):
    succeed(BIN / "pairslice", "sample", kind, "--count", count, "--output", path, *flags)
    return Path(path)


def vectors(name):
    return [json.loads(line) for line in (VECTORS / name).read_text().splitlines()]


def signed(secret, message, scheme):
    record = json.dumps({"secret": f"{secret:064x}", "message": message.hex()})
    return json.loads(succeed(BIN / "pairslice", "sign", "--scheme", scheme, input=record))


def deposit(secret, address, gwei=32 * 10**9):
    """A line that is signed for mainnet."""

    def h(data):
        return hashlib.sha256(data).digest()

    key = signed(secret, b"", "ethereum")["pubkey"]
    credentials = b"\1" + bytes(11) + bytes([address]) * 20
    root = h(h(h(bytes.fromhex(key) + bytes(16)) + credentials) + h(gwei.to_bytes(64, "little")))
    signature = signed(secret, h(root + b"\3\0\0\0" + h(bytes(64))[:28]), "ethereum")["signature"]
    fields = {
        "pubkey": key,
        "withdrawal_credentials": credentials.hex(),
        "amount": gwei,
        "signature": signature,
    }
    return json.dumps({"id": f'a,"{address}"\n', **fields}) + "\n"


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return value


def counts(stderr):
    """A summary without its program's name, its times and its notes on resuming."""
    line = stderr.splitlines()[-1].partition(": ")[2]
    return re.sub(r"; [\d.]+ s, \d+ records/s( on [\w+]+)?|; resumed after \d+|; finished earlier", "", line)


def blocks(page, language):
    found = re.findall(rf"^```{language}\n(.*?)^```", (ROOT / "docs" / page).read_text(), re.M | re.S)
    assert found
    return found


def shell(script, **variables):
    environment = {**os.environ, "PATH": f"{BIN}:{os.environ['PATH']}", **variables}
    return succeed("bash", "-e", "-o", "pipefail", "-c", script, env=environment)
