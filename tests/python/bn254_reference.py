"""BN254 by py_ecc, with RFC 9380's hashing and the three encodings written out plainly."""

from Crypto.Hash import keccak
from py_ecc.optimized_bn128 import FQ, FQ2, add, curve_order, field_modulus, is_inf, normalize, pairing

P, R, SEED = field_modulus, curve_order, 4965661367192848881
TAG = b"BLS_SIG_BN254G1_XMD:KECCAK-256_SVDW_RO_NUL_"


def keccak256(data):
    return keccak.new(data=data, digest_bits=256).digest()


def expand_message(message, tag, length):
    tag += bytes([len(tag)])
    first = keccak256(bytes(136) + message + length.to_bytes(2, "big") + b"\0" + tag)
    blocks = [bytes(32)]
    while 32 * (len(blocks) - 1) < length:
        mixed = bytes(a ^ b for a, b in zip(first, blocks[-1], strict=True))
        blocks.append(keccak256(mixed + bytes([len(blocks)]) + tag))
    return b"".join(blocks[1:])[:length]


def root(n):
    candidate = pow(n, (P + 1) // 4, P)
    return candidate if (candidate**2 - n) % P == 0 else None


def svdw(u):
    """Section 6.6.1, for Z = 1."""
    more, less = 1 + 4 * u * u, 1 - 4 * u * u
    inverse = pow(more * less, P - 2, P)
    c3 = root(-12 % P)
    shift = u * less * inverse * (P - c3 if c3 % 2 else c3)
    middle = -pow(2, -1, P)
    for x in (middle - shift, middle + shift, 1 - 16 * pow(3, -1, P) * (more**2 * inverse) ** 2):
        if (y := root((x**3 + 3) % P)) is not None:
            return FQ(x), FQ(y if y % 2 == u % 2 else -y), FQ(1)
    raise AssertionError("one of the candidates is on the curve")


def hash_to_g1(message, tag=TAG):
    uniform = expand_message(message, tag, 96)
    return add(*(svdw(int.from_bytes(half, "big") % P) for half in (uniform[:48], uniform[48:])))


def gt(p, q):
    """py_ecc's tower has w^6 = 9 + u."""
    c = [int(n) for n in (pairing(q, p) ** (2 * SEED * (6 * SEED**2 + 3 * SEED + 1))).coeffs]
    parts = [n for k in (0, 2, 4, 1, 3, 5) for n in ((c[k] + 9 * c[k + 6]) % P, c[k + 6])]
    return b"".join(n.to_bytes(32, "big") for n in parts)


def encode(point, encoding="ethereum", compressed=False):
    degree = 2 if isinstance(point[0], FQ2) else 1
    x = y = [0] * degree
    if not is_inf(point):  # Imaginary parts come first here.
        x, y = ([int(n) for n in (c.coeffs[::-1] if degree == 2 else [c])] for c in normalize(point))
    larger = y > [-n % P for n in y]
    if encoding == "arkworks":
        data = bytearray(
            b"".join(n.to_bytes(32, "little") for n in x[::-1] + ([] if compressed else y[::-1]))
        )
        data[-1] |= 0x40 if is_inf(point) else 0x80 * larger
    else:
        data = bytearray(b"".join(n.to_bytes(32, "big") for n in x + ([] if compressed else y)))
        if compressed:
            data[0] |= 0x40 if is_inf(point) else 0x80 + 0x40 * larger
    return bytes(data)
