"""The operators on words, with LLVM's names, and what each gives for numbers.

Where LLVM's result is poison, any result is right, so each operator is total. A shift takes its
amount modulo the width, as RISC-V does.
"""

import operator
from collections.abc import Callable, Sequence
from functools import reduce

INPUT, CONSTANT, TABLE = "input", "constant", "table"

PICK = "pick"  # its first operand says which of the others it gives

ASSOCIATIVE = ("add", "xor", "and", "or")  # each takes any number of terms
COMMUTATIVE = (*ASSOCIATIVE, "mul", "eq", "ne", "smin", "smax", "umin", "umax")
SHIFTS = ("shl", "lshr", "ashr")
FUNNELS = ("fshl", "fshr")  # a rotation is one whose two words are the same
CASTS = ("zext", "sext", "trunc")
COMPARISONS = ("eq", "ne", "ult", "ule", "slt", "sle")
DIVISIONS = ("udiv", "urem", "sdiv", "srem")
COUNTS = ("ctpop", "ctlz", "cttz")
REVERSALS = ("bswap", "bitreverse")
EXTREMES = ("smin", "smax", "umin", "umax")
SATURATING = ("sadd.sat", "ssub.sat", "uadd.sat", "usub.sat")


def mask(bits: int) -> int:
    return (1 << bits) - 1


def signed(number: int, bits: int) -> int:
    return number - (number >> bits - 1 << bits)


def _toward_zero(a: int, b: int) -> int:
    return abs(a) // abs(b) * (-1 if (a < 0) != (b < 0) else 1)


def meaning(name: str, widths: Sequence[int]) -> Callable[..., int]:
    """Of a primitive operator on operands of those widths. Its result still has to be masked."""
    bits = widths[0]
    if name in ("add", "xor", "and", "or", "mul"):
        combine: Callable[[int, int], int] = getattr(operator, f"__{name}__")
        return combine if len(widths) == 2 else lambda *terms: reduce(combine, terms)
    meanings: dict[str, Callable[..., int]] = {
        "neg": operator.neg,
        "shl": lambda a, b: a << b % bits,
        "lshr": lambda a, b: a >> b % bits,
        "ashr": lambda a, b: signed(a, bits) >> b % bits,
        "fshl": lambda a, b, c: (a << bits | b) >> bits - c % bits,
        "fshr": lambda a, b, c: (a << bits | b) >> c % bits,
        "zext": int,
        "trunc": int,
        "sext": lambda a: signed(a, bits),
        "eq": operator.eq,
        "ult": operator.lt,
        "slt": lambda a, b: signed(a, bits) < signed(b, bits),
        "select": lambda condition, a, b: a if condition else b,
        "udiv": lambda a, b: a // b if b else 0,
        "sdiv": lambda a, b: _toward_zero(signed(a, bits), signed(b, bits)) if b else 0,
    }
    return meanings[name]
