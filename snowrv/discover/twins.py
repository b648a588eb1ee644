"""Merges near twins into one function, in which an immediate picks the parts that differ."""

from collections.abc import Hashable, Sequence
from functools import cache, lru_cache

from snowrv.build.selection import operators
from snowrv.build.selection.expressions import Expression, apply, given
from snowrv.build.selection.operators import PICK, TABLE
from snowrv.discover.wiring import is_wiring, linear_map


def _core(expression: Expression) -> Expression:
    """What is left under the tables, shifts and masks on top of it, or under a linear map."""
    while True:
        if len(expression.inputs) == 1 and linear_map(expression):
            return expression.inputs[0]
        if expression.operator != TABLE and not is_wiring(expression):
            return expression
        expression = next(each for each in expression.operands if not each.is_constant)


def _in_order(expression: Expression) -> Sequence[Expression]:
    commutes = expression.operator in operators.COMMUTATIVE
    return sorted(expression.operands, key=outline) if commutes else expression.operands


@lru_cache(maxsize=65536)
def outline(expression: Expression) -> int:
    """Twins have the same one. It leaves out their constants, tables and wiring."""
    core = _core(expression)
    described: Hashable = (core.bits, 0 if core.is_constant else core.rank)
    if core.operands:
        described = (core.bits, *core.operator.encode(), *map(outline, _in_order(core)))
    has_table = any(each.operator == TABLE for each in expression.parts())
    return hash((described, has_table, expression.bits))


def merged(twins: Sequence[Expression], immediate: int) -> Expression:
    """`immediate` is the number of the input that says which twin it is to be."""
    bits = (len(twins) - 1).bit_length()
    selector, padded = given(immediate, bits), [*twins, *[twins[-1]] * ((1 << bits) - len(twins))]

    def picked(choices: Sequence[Expression]) -> Expression:
        is_shared = len({*choices}) == 1
        return choices[0] if is_shared else apply(PICK, choices[0].bits, selector, *choices)

    @cache
    def joined(*parts: Expression) -> Expression:
        cores = [*map(_core, parts)]
        if not cores[0].operands:
            return picked(parts)
        columns = zip(*map(_in_order, cores), strict=True)
        shared = cores[0].with_operands([joined(*column) for column in columns])
        return picked([it.replacing({core: shared}) for it, core in zip(parts, cores, strict=True)])

    return joined(*padded)
