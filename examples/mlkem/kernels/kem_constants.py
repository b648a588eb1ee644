"""The kernels' constants, worked out from their definitions in FIPS 202 and FIPS 203."""

from collections.abc import Iterable, Iterator

Q = 3329


def _plantard(factor: int) -> int:
    """The word whose product with x, reduced as ntt.c does it, is x times the factor."""
    return -factor * 2**32 % Q * pow(Q, -1, 2**32) % 2**32


def _round_constants() -> Iterator[int]:
    register = 1
    for _ in range(24):
        constant = 0
        for j in range(7):
            constant |= (register & 1) << 2**j - 1
            register = register << 1 ^ (0x171 if register & 0x80 else 0)
        yield constant


def rotations() -> list[int]:
    amounts, x, y = [0] * 25, 1, 0
    for step in range(24):
        amounts[x + 5 * y] = (step + 1) * (step + 2) // 2 % 64
        x, y = y, (2 * x + 3 * y) % 5
    return amounts


def header() -> str:
    zetas = [pow(17, int(f"{i:07b}"[::-1], 2), Q) for i in range(128)]
    values: dict[str, Iterable[int]] = {
        "MODULUS": [Q],
        "ZETAS": zetas,
        "PLANTARD_ZETAS": map(_plantard, zetas),
        "PLANTARD_ONE": [_plantard(1)],
        "ROUND_CONSTANTS": _round_constants(),
    }
    return "".join(f"#define {name} {', '.join(map(hex, each))}\n" for name, each in values.items())
