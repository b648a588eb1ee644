"""A normal form, in which each bit of a word is a polynomial over GF(2).

Wiring, XORs and any function of a few bits come out the same however they were written. The bits
of anything else, such as a sum, are new variables, which are named by what they were made from.
"""

from collections.abc import Hashable, Sequence
from functools import reduce
from operator import or_, xor

from snowrv.build.selection import operators
from snowrv.build.selection.expressions import Expression, given
from snowrv.build.selection.operators import CONSTANT, INPUT

Polynomial = frozenset[int]  # its monomials, each of which is a mask of variables
Bits = tuple[Polynomial, ...]  # from the lowest

ZERO, ONE = Polynomial(), Polynomial([0])

_FEW_VARIABLES = 9  # a function of so many is tabulated
_MOST_MONOMIALS = 64  # of a product that is multiplied out


def _variables(bits: Sequence[Polynomial]) -> int:
    return reduce(or_, (monomial for bit in bits for monomial in bit), 0)


def _transformed(words: list[int]) -> list[int]:
    """From a function's values to its coefficients, or back: the Möbius transform."""
    for step in (1 << power for power in range(len(words).bit_length() - 1)):
        words = [word ^ words[at ^ step] if at & step else word for at, word in enumerate(words)]
    return words


def _number(bits: Bits) -> int | None:
    is_fixed = all(bit in (ZERO, ONE) for bit in bits)
    return sum(len(bit) << at for at, bit in enumerate(bits)) if is_fixed else None


def _are_apart(terms: Sequence[Bits]) -> bool:
    return all(sum(map(bool, column)) <= 1 for column in zip(*terms, strict=True))


class NormalForm:
    def __init__(self) -> None:
        self._named: dict[Hashable, Polynomial] = {}
        self._found: dict[Expression, Bits] = {}
        self._terms: dict[tuple[str, Bits], list[Bits]] = {}  # of each sum and product

    def _variable(self, name: Hashable) -> Polynomial:
        return self._named.setdefault(name, Polynomial([1 << len(self._named)]))

    def _product(self, a: Polynomial, b: Polynomial) -> Polynomial:
        if a == b or ONE in (a, b):
            return b if a == ONE else a
        if len(a) * len(b) > _MOST_MONOMIALS:
            return self._variable(frozenset([a, b]))
        return reduce(xor, (Polynomial([x | y]) for x in a for y in b), ZERO)

    def _tabulated(self, part: Expression, operands: Sequence[Bits]) -> Bits | None:
        """It works on the bits' variables or, if those are too many, on the bits themselves."""
        varying = [*dict.fromkeys(bit for bits in operands for bit in bits if bit - ONE)]
        if _variables(varying).bit_count() > _FEW_VARIABLES:
            if len(varying) > _FEW_VARIABLES:
                return None
            names = {bit: self._variable(bit) for bit in varying}
            named = [tuple(names.get(bit, bit) for bit in bits) for bits in operands]
            results = self._tabulated(part, named)
            if not results or len(names) > 1:
                return results
            # Each result is that one bit, its inverse or a constant, so it needs no name.
            ((real, name),) = names.items()
            return tuple(bit ^ name ^ real if name <= bit else bit for bit in results)
        monomials, every = [0], _variables(varying)
        for variable in (1 << at for at in range(every.bit_length()) if every >> at & 1):
            monomials += [each | variable for each in monomials]
        inputs = [
            tuple(
                _transformed(
                    [sum(1 << at for at, bit in enumerate(bits) if it in bit) for it in monomials]
                )
            )
            for bits in operands
        ]
        alone = part.with_operands([given(n, it.bits) for n, it in enumerate(part.operands)])
        words = [*zip(monomials, _transformed([*alone.results(inputs)]), strict=True)]
        return tuple(
            Polynomial(each for each, word in words if word >> at & 1) for at in range(part.bits)
        )

    def _wired(self, name: str, width: int, operands: Sequence[Bits]) -> Bits | None:
        a, amount = operands[0], _number(operands[-1])
        if name in operators.CASTS:
            return (*a, *[a[-1] if name == "sext" else ZERO] * width)[:width]
        if name == "xor" or (name in ("add", "or") and _are_apart(operands)):
            return tuple(reduce(xor, column) for column in zip(*operands, strict=True))
        if amount is None:
            return None
        if name == "mul":
            rows = [((ZERO,) * at + a)[:width] for at in range(width) if amount >> at & 1]
            return self._wired("xor", width, rows) if rows and _are_apart(rows) else None
        if name in (*operators.SHIFTS, *operators.FUNNELS):
            fill = (a[-1] if name == "ashr" else ZERO,) * width
            low, high = (fill, a) if name == "shl" else (a, fill)
            low, high = (operands[1], a) if name in operators.FUNNELS else (low, high)
            start = width - amount % width if name.endswith("l") else amount % width
            return (low + high)[start : start + width]
        return None

    def _bit_by_bit(self, name: str, operands: Sequence[Bits]) -> Bits | None:
        if name == "select":
            pairs = zip(*operands[1:], strict=True)
            return tuple(b ^ self._product(operands[0][0], a ^ b) for a, b in pairs)
        if name not in ("and", "or"):
            return None
        flip = ONE if name == "or" else ZERO
        columns = ([bit ^ flip for bit in each] for each in zip(*operands, strict=True))
        return tuple(reduce(self._product, column) ^ flip for column in columns)

    def _opaque(self, part: Expression, operands: Sequence[Bits]) -> Bits:
        """A bit of a sum or a product depends on no higher one, so its name leaves those out."""
        name = part.operator
        if name not in ("add", "mul", "neg"):
            ordered = sorted(operands, key=hash) if name == "eq" else operands
            whole = self._variable((name, part.entries, *ordered))
            return tuple(self._variable((whole, at)) for at in range(part.bits))
        terms = [term for each in operands for term in self._terms.get((name, each), [each])]
        made = tuple(
            self._variable((name, *sorted((term[: at + 1] for term in terms), key=hash)))
            for at in range(part.bits)
        )
        for width in range(1, part.bits + 1) if name != "neg" else ():
            self._terms[name, made[:width]] = [term[:width] for term in terms]
        return made

    def _of_part(self, part: Expression) -> Bits:
        if part.operator == INPUT:
            return tuple(self._variable((part.number, at)) for at in range(part.bits))
        if part.operator == CONSTANT:
            return tuple(ONE if part.number >> at & 1 else ZERO for at in range(part.bits))
        operands = [self._found[each] for each in part.operands]
        is_small = (
            _variables([bit for each in operands for bit in each]).bit_count() <= _FEW_VARIABLES
        )
        made = (
            self._wired(part.operator, part.bits, operands)
            or (is_small and self._tabulated(part, operands))
            or self._bit_by_bit(part.operator, operands)
            or self._tabulated(part, operands)
            or self._opaque(part, operands)
        )
        return tuple(bit if part.possible >> at & 1 else ZERO for at, bit in enumerate(made))

    def of(self, expression: Expression) -> Bits:
        for part in (primitive := expression.in_primitives()).parts():
            if part not in self._found:
                self._found[part] = self._of_part(part)
        return self._found[primitive]

    def is_linear(self, expression: Expression) -> bool:
        """Whether each of its bits is an XOR of its inputs' bits, and perhaps of 1."""
        allowed = ONE.union(*(bit for each in expression.inputs for bit in self.of(each)))
        return all(bit <= allowed for bit in self.of(expression))
