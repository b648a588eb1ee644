"""Sees a bit permutation, or any linear map, as the wires and XORs that it is."""

from dataclasses import dataclass
from functools import lru_cache

from snowrv.build.selection.expressions import Expression, Numbers
from snowrv.build.selection.polynomials import NormalForm

_MOST_STEPS = 14


@dataclass(frozen=True)
class LinearMap:
    """Its result is the XOR of an offset, and of a column for each input bit that is set."""

    offset: int
    columns: dict[Expression, Numbers]  # by input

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
    # Its samples rule out most that are not linear, more quickly than a proof would.
    numbers = {
        it.number: (0, *((it is each) << at for each, at in cases), *it.samples) for it in inputs
    }
    offset, *results = expression.results(
        [numbers.get(n, numbers[inputs[0].number]) for n in range(inputs[-1].number + 1)]
    )
    columns = dict(zip(cases, (each ^ offset for each in results), strict=False))
    for sample, result in enumerate(expression.samples):
        for (each, at), column in columns.items():
            result ^= column * (each.samples[sample] >> at & 1)
        if result != offset:
            return None
    if not NormalForm().is_linear(expression):
        return None
    return LinearMap(offset, {it: tuple(columns[it, at] for at in range(it.bits)) for it in inputs})


def matrix_of(expression: Expression) -> LinearMap | None:
    """Of a linear map that has so many steps that its matrix reads better."""
    is_long = sum(bool(each.operands) for each in expression.parts()) > _MOST_STEPS
    return linear_map(expression) if is_long else None


def table_columns(entries: Numbers) -> Numbers | None:
    """Those of a table that is linear in its index."""
    columns = tuple(entries[1 << at] for at in range(len(entries).bit_length() - 1))
    spanned = [0]
    for column in columns:
        spanned += [each ^ column for each in spanned]
    return columns if (*spanned,) == entries else None
