"""The kernels' constant tables, from the definitions in the standards.

The host reference derives its own by other means, so that it stays an independent check.
"""

import textwrap
from collections.abc import Sequence
from functools import cache, reduce
from operator import xor

AES_MODULUS, SQ_MODULUS, BETA_MODULUS = 0x11B, 0x169, 0x1A9
SQ_EXPONENTS = (1, 9, 13, 15, 33, 41, 45, 47, 49)
MUL_ALPHA_EXPONENTS = (23, 245, 48, 239)
DIV_ALPHA_EXPONENTS = (16, 39, 6, 64)


def multiply(a: int, b: int, modulus: int) -> int:
    product = 0
    for bit in reversed(range(8)):
        product = product << 1 ^ (modulus if product & 0x80 else 0) ^ (a if b >> bit & 1 else 0)
    return product


@cache
def power(base: int, exponent: int, modulus: int) -> int:
    if exponent == 0:
        return 1
    root = power(base, exponent // 2, modulus)
    return multiply(multiply(root, root, modulus), base if exponent % 2 else 1, modulus)


def aes_box(x: int) -> int:
    doubled = power(x, 254, AES_MODULUS) * 0x101
    return reduce(xor, (doubled >> (8 - shift) for shift in range(5)), 0x63) & 0xFF


def sq_box(x: int) -> int:
    return reduce(xor, (power(x, exponent, SQ_MODULUS) for exponent in SQ_EXPONENTS), 0x25)


def _products(x: int, factors: list[int], modulus: int) -> int:
    return int.from_bytes(bytes(multiply(x, factor, modulus) for factor in factors))


def _column_tables(box: list[int], modulus: int) -> list[list[int]]:
    """Table i gives what byte i of a column, from the lowest, adds to the mixed column."""
    factors = [3, 1, 1, 2]
    return [[_products(x, factors[i:] + factors[:i], modulus) for x in box] for i in range(4)]


def alpha_table(exponents: tuple[int, ...]) -> list[int]:
    factors = [power(2, exponent, BETA_MODULUS) for exponent in exponents]
    return [_products(x, factors, BETA_MODULUS) for x in range(256)]


def _macro(name: str, tables: Sequence[Sequence[int]]) -> str:
    """One initialiser, or several with commas between them."""
    initialisers = (", ".join(f"0x{entry:02X}" for entry in table) for table in tables)
    text = textwrap.fill(", ".join(f"{{{each}}}" for each in initialisers), 96)
    return " \\\n  ".join([f"#define {name}", *text.splitlines()])


def c_header() -> str:
    aes_table, sq_table = ([box(x) for x in range(256)] for box in (aes_box, sq_box))
    moduli = {"AES": AES_MODULUS, "SQ": SQ_MODULUS, "BETA": BETA_MODULUS}
    macros: dict[str, Sequence[Sequence[int]]] = {
        "MUL_ALPHA_EXPONENTS": [MUL_ALPHA_EXPONENTS],
        "DIV_ALPHA_EXPONENTS": [DIV_ALPHA_EXPONENTS],
        "AES_BOX": [aes_table],
        "SQ_BOX": [sq_table],
        "S1_TABLES": _column_tables(aes_table, AES_MODULUS),
        "S2_TABLES": _column_tables(sq_table, SQ_MODULUS),
        "MUL_ALPHA_TABLE": [alpha_table(MUL_ALPHA_EXPONENTS)],
        "DIV_ALPHA_TABLE": [alpha_table(DIV_ALPHA_EXPONENTS)],
    }
    lines = ["// Generated from snow_constants.py. Do not edit.", "#pragma once"]
    lines += [f"#define {name}_REDUCTION 0x{modulus % 256:02X}" for name, modulus in moduli.items()]
    return "\n".join([*lines, *(_macro(name, tables) for name, tables in macros.items()), ""])
