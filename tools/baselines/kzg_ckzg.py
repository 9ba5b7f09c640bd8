"""Speed baseline: c-kzg-4844 (PyPI's ckzg) on one thread, from bytes in memory.

Usage: kzg_ckzg.py point|blob|cell|commitment SETUP.txt [SECONDS]

Several batch shapes take turns for SECONDS of CPU time (default 6). Each gets a line, and the last token
printed is the best of them, in microseconds of CPU time per proof. Loading the setup and making the proofs
are not timed. c-kzg has no batch call for point proofs or commitments, so those go one at a time.
"""

import random
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial

import ckzg

R = 0x73EDA753299D7D483339D80809A1D80553BDA402FFFE5BFEFFFFFFFF00000001
rng = random.Random(4844)
Shapes = Iterator[tuple[str, int, Callable[[], bool]]]


def scalars(count: int) -> bytes:
    return b"".join(rng.randrange(R).to_bytes(32, "big") for _ in range(count))


def blobs(count: int, setup: object) -> list[tuple[bytes, bytes]]:
    made = [scalars(4096) for _ in range(count)]
    return [(blob, ckzg.blob_to_kzg_commitment(blob, setup)) for blob in made]


def point_shapes(setup: object) -> Shapes:
    items = []
    for blob, commitment in blobs(8, setup):
        z = scalars(1)
        proof, y = ckzg.compute_kzg_proof(blob, z, setup)
        items.append((commitment, z, y, proof))
    yield "one at a time", len(items), lambda: all(ckzg.verify_kzg_proof(*item, setup) for item in items)


def blob_shapes(setup: object) -> Shapes:
    # Repeats cost c-kzg as much as fresh blobs: it caches nothing.
    items = [(blob, c, ckzg.compute_blob_kzg_proof(blob, c, setup)) for blob, c in blobs(16, setup)] * 4
    for count in (16, 32, 64):
        joined = [b"".join(column) for column in zip(*items[:count], strict=True)]
        yield f"{count} blobs", count, partial(ckzg.verify_blob_kzg_proof_batch, *joined, setup)


def cell_shapes(setup: object) -> Shapes:
    rows = [(c, *ckzg.compute_cells_and_kzg_proofs(blob, setup)) for blob, c in blobs(16, setup)]
    # The last shape repeats the cells four times. Only commitments are deduplicated, which favours c-kzg.
    for count, columns, repeats in ((16, 8, 1), (4, 128, 1), (16, 128, 1), (16, 128, 4)):
        items = [
            (c, k, cells[k], proofs[k]) for k in range(columns) for c, cells, proofs in rows[:count]
        ] * repeats
        lists = [list(column) for column in zip(*items, strict=True)]
        name = f"{count * repeats} blobs x {columns} columns"
        yield name, len(items), partial(ckzg.verify_cell_kzg_proof_batch, *lists, setup)


def commitment_shapes(setup: object) -> Shapes:
    ((blob, commitment),) = blobs(1, setup)
    yield "one at a time", 1, lambda: ckzg.blob_to_kzg_commitment(blob, setup) == commitment


def main() -> None:
    kinds = {"point": point_shapes, "blob": blob_shapes, "cell": cell_shapes, "commitment": commitment_shapes}
    if len(sys.argv) not in (3, 4) or sys.argv[1] not in kinds:
        sys.exit(__doc__)
    shapes = list(kinds[sys.argv[1]](ckzg.load_trusted_setup(sys.argv[2], 0)))
    deadline = time.thread_time() + (float(sys.argv[3]) if len(sys.argv) == 4 else 6)
    best: dict[str, float] = {}
    while not best or time.thread_time() < deadline:
        for name, count, verify in shapes:
            start = time.thread_time()
            if not verify():
                sys.exit(f"c-kzg refused valid proofs: {name}")
            micros = (time.thread_time() - start) * 1e6 / count
            best[name] = min(micros, best.get(name, micros))
    for name, micros in best.items():
        print(f"{name}: {micros:.1f}")
    print(f"{sys.argv[1]} {min(best.values()):.1f}")


if __name__ == "__main__":
    main()
