"""A rough area for an expression, in gates. It only ranks candidates, and is never shown."""

from collections.abc import Iterable
from functools import lru_cache

from snowrv.build.selection import operators
from snowrv.build.selection.expressions import Expression, Numbers
from snowrv.build.selection.operators import PICK, TABLE
from snowrv.discover.wiring import linear_map, table_columns

# For each bit, in the default library.
_REGISTER, _GATE, _XOR, _MULTIPLEXER, _FULL_ADDER, _CARRY_CHAIN = 4.5, 1.5, 3, 3, 8, 14
_TABLE_BIT = 0.35


def _rank(numbers: Iterable[int]) -> int:
    """How many of a table's columns are no XOR of the others, and so must be stored."""
    basis: list[int] = []
    for number in numbers:
        for each in basis:
            number = min(number, number ^ each)
        basis += [number] if number else []
    return len(basis)


@lru_cache(maxsize=1024)
def _of_table(entries: Numbers) -> float:
    if columns := table_columns(entries):
        return _XOR * sum(each.bit_count() for each in columns) / 2
    return _TABLE_BIT * len(entries) * _rank(entries) + _XOR * max(entries).bit_length()


def _of_operator(part: Expression) -> float:
    name, width = part.operator, part.possible.bit_count()
    varying = [each.possible.bit_count() for each in part.operands if not each.is_constant]
    overlap, last = max(0, sum(varying) - width), part.operands[-1]
    if name == TABLE:
        return _of_table(part.entries)
    if name in (*operators.CASTS, *operators.REVERSALS):
        return 0
    if name in (*operators.SHIFTS, *operators.FUNNELS):
        return 0 if last.is_constant else _MULTIPLEXER * width * (part.bits - 1).bit_length()
    if name in ("and", "or", "xor"):
        return overlap * (_XOR if name == "xor" else _GATE)
    if name in ("select", PICK):
        return _MULTIPLEXER * sum(varying[1:]) / 1.5
    if name == "mul" or name in operators.DIVISIONS:
        rows = last.number.bit_count() if name == "mul" and last.is_constant else varying[-1]
        cells = min(rows * varying[0], rows * width * 0.6) if name == "mul" else rows * varying[0]
        return _FULL_ADDER * cells * (1 if last.is_constant else 1.4) + _CARRY_CHAIN * width
    return _CARRY_CHAIN * max(varying) + _FULL_ADDER * max(0, overlap - width)


@lru_cache(maxsize=16384)
def gates(expression: Expression) -> float:
    """With the registers for its operands."""
    registers = _REGISTER * sum(each.bits for each in expression.inputs)
    if linear := linear_map(expression):
        return registers + _XOR * linear.gates
    return registers + sum(_of_operator(each) for each in expression.parts() if each.operands)
