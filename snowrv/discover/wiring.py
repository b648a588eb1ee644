"""Sees a bit permutation, or any linear map, as the wires and XORs that it is."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

from snowrv.build.selection import operators
from snowrv.build.selection.expressions import (
    Expression,
    Numbers,
    apply,
    constant,
    from_leaves,
    given,
    resized,
)
from snowrv.build.selection.polynomials import NormalForm

_MOST_STEPS = 14
_WIRING = ("and", "or", "xor", *operators.CASTS, *operators.REVERSALS)


@dataclass(frozen=True)
class LinearMap:
    """Its result is the XOR of an offset, and of a column for each input bit that is set."""

    offset: int
    columns: dict[Expression, Numbers]  # by what it is a map of

    @property
    def gates(self) -> int:
        every = [column for columns in self.columns.values() for column in columns]
        reached = sum(any(each >> at & 1 for each in every) for at in range(64))
        return sum(each.bit_count() for each in every) - reached


@lru_cache(maxsize=16384)
def linear_map(expression: Expression) -> LinearMap | None:
    inputs = expression.inputs
    if not inputs:
        return None
    cases = [(each, at) for each in inputs for at in range(each.bits)]
    # Zero, and then each bit on its own.
    numbers = [
        (0, *((each.number == number) << at for each, at in cases))
        for number in range(inputs[-1].number + 1)
    ]
    offset, *results = expression.results(numbers)
    columns = dict(zip(cases, (each ^ offset for each in results), strict=True))
    # Its samples rule out most that are not linear, more quickly than a proof would.
    for sample, result in enumerate(expression.samples):
        for (each, at), column in columns.items():
            result ^= column * (each.samples[sample] >> at & 1)
        if result != offset:
            return None
    if not NormalForm().is_linear(expression):
        return None
    return LinearMap(offset, {it: tuple(columns[it, at] for at in range(it.bits)) for it in inputs})


def is_wiring(part: Expression) -> bool:
    """Whether it only moves, masks or inverts the bits of one value."""
    varying = {each for each in part.operands if not each.is_constant}
    is_shift = part.operator in (*operators.SHIFTS, *operators.FUNNELS)
    is_fixed = part.operator in _WIRING or (is_shift and part.operands[-1].is_constant)
    return is_fixed and len(varying) == 1


def _joins(part: Expression) -> Sequence[Expression]:
    """Its operands, if it is wiring or joins words."""
    return part.operands if is_wiring(part) or part.operator in ("or", "xor") else ()


def _shifted_by(value: Expression) -> int:
    """Which tells which field of a word it was made from."""
    return sum(each.operands[1].number for each in value.parts() if each.operator == "lshr")


def _side_by_side(expression: Expression) -> tuple[Expression, Expression] | None:
    """The values under its wiring as one word, and the wiring as a function of that word."""
    parts = [*from_leaves(expression, _joins)]
    values = [each for each in parts if not _joins(each) and not each.is_constant]
    values.sort(key=_shifted_by)
    starts = [0, *accumulate(each.possible.bit_length() for each in values)]
    bits = 32 if starts[-1] <= 32 else 64
    if starts[-1] > bits or sum(bool(_joins(each)) for each in parts) <= _MOST_STEPS + 2 * len(
        values
    ):
        return None
    fields, terms = {}, []
    for value, start in zip(values, starts, strict=False):
        low = resized(apply("lshr", bits, given(0, bits), constant(start, bits)), value.bits)
        fields[value] = apply("and", value.bits, low, constant(value.possible, value.bits))
        wide = resized(value, bits)
        terms.append(apply("shl", bits, wide, constant(start, bits)) if start else wide)
    return apply("or", bits, *terms), expression.replacing(fields)


@lru_cache(maxsize=4096)
def matrix_of(expression: Expression) -> LinearMap | None:
    """Of a linear map that has so many steps that its matrix reads better."""
    if sum(bool(each.operands) for each in expression.parts()) <= _MOST_STEPS:
        return None
    if whole := linear_map(expression):
        return whole
    word, wiring = _side_by_side(expression) or (expression, None)
    top = linear_map(wiring) if wiring else None
    return top and LinearMap(top.offset, {word: top.columns[given(0, word.bits)]})


def table_columns(entries: Numbers) -> Numbers | None:
    """Those of a table that is linear in its index."""
    columns = tuple(entries[1 << at] for at in range(len(entries).bit_length() - 1))
    spanned = [0]
    for column in columns:
        spanned += [each ^ column for each in spanned]
    return columns if (*spanned,) == entries else None
