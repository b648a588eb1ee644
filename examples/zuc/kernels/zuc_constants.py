"""The kernels' constants, derived from 3GPP TS 35.222's definitions."""

from collections.abc import Iterable
from functools import reduce
from operator import xor

LOADING = [0x44D7, 0x26BC, 0x626B, 0x135E, 0x5789, 0x35E2, 0x7135, 0x09AF]
LOADING += [0x4D78, 0x2F13, 0x6BC4, 0x1AF1, 0x5E26, 0x3C4D, 0x789A, 0x47AC]
S0_ROUNDS = [
    [9, 15, 0, 14, 15, 15, 2, 10, 0, 4, 0, 12, 7, 5, 3, 9],
    [8, 13, 6, 5, 7, 0, 12, 4, 11, 1, 14, 10, 15, 3, 9, 2],
    [2, 6, 10, 6, 0, 13, 10, 15, 3, 3, 13, 5, 0, 9, 12, 13],
]
S1_COLUMNS = [0x97, 0x3E, 0x6D, 0xCB, 0xEE, 0xDD, 0xBB, 0x77]
S1_OF_ZERO, MODULUS = 0x55, 0x18B


def _s0(byte: int) -> int:
    kept, changed = byte & 15, byte >> 4
    for function in S0_ROUNDS:
        kept, changed = changed ^ function[kept], kept
    joined = kept << 4 | changed
    return (joined << 5 | joined >> 3) & 0xFF


def _s1_box() -> list[int]:
    def times_x(byte: int) -> int:
        return byte << 1 ^ (MODULUS if byte & 0x80 else 0)

    powers, box = [1], [S1_OF_ZERO] * 256
    while len(powers) < 255:  # of x^2 + x, which generates the field
        powers.append(times_x(times_x(powers[-1]) ^ powers[-1]))
    for exponent, power in enumerate(powers):
        columns = (column for bit, column in enumerate(S1_COLUMNS) if powers[-exponent] >> bit & 1)
        box[power] = reduce(xor, columns, S1_OF_ZERO)
    return box


def _define(name: str, values: Iterable[int]) -> str:
    return f"#define ZUC_{name} {', '.join(map(hex, values))}\n"


def header() -> str:
    """For C and assembly. A cell's middle is its constant bits, in their place."""
    middles = [constant << 8 for constant in LOADING]
    boxes = [_s1_box(), [_s0(byte) for byte in range(256)]]
    return (
        _define("MIDDLES", middles)
        + _define("EVEN_MIDDLES", middles[0:4] + middles[8:12])
        + _define("ODD_MIDDLES", middles[4:8] + middles[12:16])
        + _define("BOXES", boxes[0] + boxes[1])
        + _define("TABLES", (entry << 8 * i for i in range(4) for entry in boxes[i % 2]))
    )
