"""Prints rtl/constants.vh: its tables and matrices, from the definitions in the standards."""

from collections.abc import Callable, Sequence
from functools import reduce
from operator import xor

import snow_constants as tables
from snow_constants import AES_MODULUS, SQ_MODULUS, multiply, power

_HEADING = """\
// Printed by kernels/constants/verilog.py. Do not edit.
// A table's entry 0 and a matrix's column 0 are the lowest bits, and so are written last.
`ifndef SNOW_CONSTANTS
`define SNOW_CONSTANTS"""

GF16_MODULUS = 0x13
_LAMBDA = 0xC  # y^2 + y + lambda is irreducible over GF(16)


def _columns(linear: Callable[[int], int]) -> list[int]:
    return [linear(1 << bit) for bit in range(8)]


def _weight(linear: Callable[[int], int]) -> int:
    return sum(column.bit_count() for column in _columns(linear))


def _towers() -> list[list[int]]:
    """Each way to see the AES field as pairs from GF(16): the byte for each (high, low)."""

    def evaluate(polynomial: int, at: int) -> int:
        terms = (power(at, bit, AES_MODULUS) for bit in range(5) if polynomial >> bit & 1)
        return reduce(xor, terms, 0)

    found = []
    for root in (byte for byte in range(256) if evaluate(GF16_MODULUS, byte) == 0):
        small = [evaluate(nibble, root) for nibble in range(16)]
        for y in (
            byte for byte in range(256) if power(byte, 2, AES_MODULUS) ^ byte == small[_LAMBDA]
        ):
            found.append([multiply(high, y, AES_MODULUS) ^ low for high in small for low in small])
    return found


def _tower_constants() -> dict[str, tuple[int, Sequence[int]]]:
    def leave(tower: list[int]) -> Callable[[int], int]:
        return lambda x: tables.aes_box(power(tower[x], 254, AES_MODULUS)) ^ tables.aes_box(0)

    tower = min(_towers(), key=lambda choice: _weight(choice.index) + _weight(leave(choice)))

    def squares(x: int) -> int:
        high, low = (power(tower[nibble], 2, AES_MODULUS) for nibble in divmod(tower.index(x), 16))
        return tower.index(multiply(high, tower[_LAMBDA], AES_MODULUS) ^ low)

    return {
        "GF16_REDUCTION": (4, [GF16_MODULUS % 16]),
        "GF16_INVERSES": (
            4,
            [tower.index(power(element, 254, AES_MODULUS)) for element in tower[:16]],
        ),
        "TO_TOWER": (8, _columns(tower.index)),
        "TOWER_SQUARES": (4, _columns(squares)),
        "FROM_TOWER_TO_AES_BOX": (8, _columns(leave(tower))),
    }


def _macro(name: str, bits: int, entries: Sequence[int]) -> str:
    digits = [f"{entry:0{bits // 4}x}" for entry in reversed(entries)]
    rows = [digits[at : at + 32] for at in range(0, len(digits), 32)]
    numbers = [f"{bits * len(row)}'h{''.join(row)}" for row in rows]
    listed = ", \\\n    ".join(numbers)
    return f"`define {name} " + (f"{{ \\\n    {listed} \\\n}}" if numbers[1:] else listed)


def rtl_constants() -> str:
    constants: dict[str, tuple[int, Sequence[int]]] = {}
    boxes = (("AES", AES_MODULUS, tables.aes_box), ("SQ", SQ_MODULUS, tables.sq_box))
    for name, modulus, box in boxes:
        constants[f"{name}_REDUCTION"] = (8, [modulus % 256])
        constants[f"{name}_BOX_OF_ZERO"] = (8, [box(0)])
        constants[f"{name}_BOX"] = (8, [box(x) for x in range(256)])
    alphas = {"MUL_ALPHA": tables.MUL_ALPHA_EXPONENTS, "DIV_ALPHA": tables.DIV_ALPHA_EXPONENTS}
    for name, exponents in alphas.items():
        constants[name] = (32, _columns(tables.alpha_table(exponents).__getitem__))
    constants["SQ_SQUARE"] = (8, _columns(lambda x: power(x, 2, SQ_MODULUS)))
    macros = (_macro(name, *shape) for name, shape in (constants | _tower_constants()).items())
    return "\n\n".join([_HEADING, *macros, "`endif"])


if __name__ == "__main__":
    print(rtl_constants())
