"""What every run is compared with: FIPS 203's definition of the NTT, and hashlib's SHAKE128."""

import hashlib
import struct
from collections.abc import Sequence

Q, ZETA = 3329, 17


def ntt(f: Sequence[int]) -> list[int]:
    """Equation 4.12: the remainders of f by 128 quadratics. It has no butterflies."""
    remainders = []
    for i in range(128):
        gamma = pow(ZETA, 2 * int(f"{i:07b}"[::-1], 2) + 1, Q)  # which x² becomes
        powers = [pow(gamma, j, Q) for j in range(128)]
        remainders += [sum(map(int.__mul__, f[odd::2], powers)) % Q for odd in (0, 1)]
    return remainders


def xof(seed: Sequence[int], place: int) -> list[int]:
    """The three blocks from which SampleNTT nearly always gets one entry of the matrix."""
    stream = hashlib.shake_128(struct.pack("<4QH", *seed, place)).digest(3 * 168)
    return [*struct.unpack("<63Q", stream)]
