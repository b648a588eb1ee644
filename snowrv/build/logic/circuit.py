"""A circuit that grows one word-wide operation at a time, and is simplified bit by bit.

A bit is twice the number of the node that drives it, plus one if it is inverted. Node 0 is the
constant 0. A value is a tuple of bits, from the lowest, so shifts and masks are only wiring.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

Bit = int
Value = tuple[Bit, ...]
Operator = Literal["input", "^", "&", "|", "?", "+", "table"]

FALSE, TRUE = 0, 1
TABLE_BITS = 8  # the most that a table's index or entry has

_MOST_TERMS = 512  # beyond these, an XOR is not looked into
_DIGITS = bytes.maketrans(b"\0\1", b"01")


@lru_cache(4096)
def constant(number: int, width: int) -> Value:
    return tuple(number >> position & 1 for position in range(width))


def number_in(value: Value) -> int | None:
    """Nothing, if it depends on the operands."""
    return int(bytes(value[::-1]).translate(_DIGITS), 2) if max(value) <= TRUE else None


def inverted(value: Value) -> Value:
    return tuple(bit ^ 1 for bit in value)


@dataclass(eq=False)
class Wire:
    """One operation, whose results are the nodes from `first` on."""

    operator: Operator
    first: int
    width: int
    operands: Sequence[Value]  # a gate's for each result; a sum's terms; a table's index
    source: str  # the line of C++ that made it
    name: str = ""
    entries: tuple[int, ...] = ()  # a table's
    is_matrix: bool = False  # XORs that are written straight from the few bits that they depend on
    whole: Value = ()  # a sum, as wide as its terms

    @property
    def bits(self) -> Value:
        return tuple(range(2 * self.first, 2 * (self.first + self.width), 2))

    @property
    def is_gate(self) -> bool:
        return self.operator in ("^", "&", "|", "?")

    def sources_of(self, node: int) -> Iterable[Bit]:
        position = node - self.first
        if self.is_gate:
            return self.operands[position]
        used = slice(position + 1 if self.operator == "+" else None)
        return (bit for value in self.operands for bit in value[used])


class Circuit:
    def __init__(self) -> None:
        self.wires: list[Wire] = []
        self.drivers = [Wire("input", 0, 1, (), "")]  # by node
        self.source = ""  # the line that is being run
        self.facts: dict[Bit, Value] = {}  # bits that always hold, each with the value it is about
        self._gates: dict[tuple[Operator, Value], Bit] = {}
        self._words: dict[tuple[Operator, Sequence[Value], tuple[int, ...]], Wire] = {}
        self._terms: dict[Bit, frozenset[Bit]] = {}  # each XOR, as one of things that are no XORs
        self._implied: dict[Bit, frozenset[Bit]] = {}

    def _add(self, operator: Operator, width: int, operands: Sequence[Value]) -> Wire:
        wire = Wire(operator, len(self.drivers), width, operands, self.source)
        self.wires.append(wire)
        self.drivers += [wire] * width
        return wire

    def input(self, name: str, width: int) -> Value:
        wire = self._add("input", width, ())
        wire.name = name
        return wire.bits

    def word(
        self, operator: Operator, width: int, operands: Sequence[Value], entries: Sequence[int] = ()
    ) -> Wire:
        """A sum or a table. One that is asked for twice is built once."""
        if (key := (operator, tuple(operands), tuple(entries))) not in self._words:
            self._words[key] = self._add(operator, width, operands)
            self._words[key].entries = key[2]
        return self._words[key]

    def name(self, value: Value, name: str) -> None:
        """After the variable that first holds it."""
        for wire in {self.drivers[bit >> 1] for bit in value if bit > TRUE}:
            wire.name = wire.name or name

    def gate_of(self, bit: Bit) -> tuple[Operator, Value]:
        wire = self.drivers[bit >> 1]
        return wire.operator, wire.operands[(bit >> 1) - wire.first] if wire.is_gate else ()

    def _gates_for(
        self, operator: Operator, results: Sequence[Bit | Value], is_matrix: bool = False
    ) -> Value:
        """Each result is already a bit, or is the operands of its gate."""

        def key(operands: Value) -> tuple[Operator, Value]:
            return operator, operands if operator == "?" else tuple(sorted(operands))

        new = {key(each): each for each in results if isinstance(each, tuple)}
        if not new.keys() <= self._gates.keys():  # all are built again, so that they read as a word
            wire = self._add(operator, len(new), [*new.values()])
            wire.is_matrix = is_matrix
            self._gates.update(zip(new, wire.bits, strict=True))
            for bit, operands in zip(wire.bits, new.values(), strict=True):
                self._remember(bit, operator, operands)
        return tuple(
            self._gates[key(each)] if isinstance(each, tuple) else each for each in results
        )

    def _remember(self, bit: Bit, operator: Operator, operands: Value) -> None:
        if operator == "^":
            terms = frozenset[Bit]()
            for each in operands:
                terms ^= self._terms_of(each)
            if len(terms) <= _MOST_TERMS:
                self._terms[bit] = terms
        elif operator != "?":
            flip = operator == "|"
            implied = frozenset[Bit]().union(*(self._implied_by(each ^ flip) for each in operands))
            if len(implied) <= _MOST_TERMS:
                self._implied[bit ^ flip] = implied

    def _terms_of(self, bit: Bit) -> frozenset[Bit]:
        """Leaving out any inversion."""
        return self._terms.get(bit & ~1, frozenset([bit & ~1] if bit > TRUE else []))

    def _implied_by(self, bit: Bit) -> frozenset[Bit]:
        return self._implied.get(bit) or frozenset([bit])

    def _matrix_inputs(self, bit: Bit) -> set[Bit]:
        return {*self.gate_of(bit)[1]} if self.drivers[bit >> 1].is_matrix else {bit & ~1}

    def parities(self, subsets: Iterable[Iterable[Bit]]) -> Value:
        """The XOR of each subset of a few bits."""
        results: list[Bit | Value] = []
        flips = []
        for subset in subsets:
            nodes, flip = set[Bit](), 0
            for bit in subset:
                nodes, flip = nodes ^ {bit & ~1}, flip ^ bit & 1
            nodes.discard(FALSE)
            results.append(tuple(sorted(nodes)) if len(nodes) > 1 else sum(nodes))
            flips.append(flip)
        made = self._gates_for("^", results, is_matrix=True)
        return tuple(bit ^ flip for bit, flip in zip(made, flips, strict=True))

    def xor(self, a: Value, b: Value) -> Value:
        """A linear map of one byte stays a matrix, however many steps compute it."""
        pairs = [*zip(a, b, strict=True)]
        real = [(x, y) for x, y in pairs if min(x, y) > TRUE and x ^ y > 1]
        inputs = {pair: [*map(self._matrix_inputs, pair)] for pair in real}
        if len({bit for x, y in inputs.values() for bit in x | y}) <= TABLE_BITS:
            made = self.parities(x ^ y for x, y in map(inputs.__getitem__, real))
        else:
            made = self._gates_for("^", [(x & ~1, y & ~1) for x, y in real])
        gates = dict(zip(real, made, strict=True))
        return tuple(gates[x, y] ^ (x ^ y) & 1 if (x, y) in gates else x ^ y for x, y in pairs)

    def _joined(self, operator: Literal["&", "|"], columns: Iterable[Iterable[Bit]]) -> Value:
        decisive = int(operator == "|")

        def simplified(column: Iterable[Bit]) -> Bit | Value:
            bits = dict.fromkeys(bit for bit in column if bit != decisive ^ 1)
            if decisive in bits or any(bit ^ 1 in bits for bit in bits):
                return decisive
            return tuple(bits) if len(bits) > 1 else next(iter(bits), decisive ^ 1)

        return self._gates_for(operator, [*map(simplified, columns)])

    def both(self, a: Value, b: Value) -> Value:
        return self._joined("&", zip(a, b, strict=True))

    def either(self, a: Value, b: Value) -> Value:
        return self._joined("|", zip(a, b, strict=True))

    def all_of(self, bits: Iterable[Bit]) -> Bit:
        return self._joined("&", [bits])[0]

    def any_of(self, bits: Iterable[Bit]) -> Bit:
        return self._joined("|", [bits])[0]

    def _agree_when(self, ruled_out: frozenset[Bit], x: Bit, y: Bit) -> bool:
        differences = self._terms_of(x) ^ self._terms_of(y)
        return (x ^ y) & 1 == 0 and all(self._implied_by(each) & ruled_out for each in differences)

    def _difference(self, x: Bit, y: Bit) -> Bit | None:
        """Their XOR, if it is at hand because `x` was made from `y`."""
        if x ^ y == 1:
            return TRUE
        operator, operands = self.gate_of(x)
        if operator == "^" and len(operands) == 2 and y & ~1 in operands:
            return operands[0] ^ operands[1] ^ y ^ x & 1
        terms = self._terms_of(x) ^ self._terms_of(y)
        return sum(terms) ^ (x ^ y) & 1 if len(terms) == 1 and terms <= self._terms_of(x) else None

    def choose(self, condition: Bit, a: Value, b: Value) -> Value:
        """`a` if the condition holds, and otherwise `b`.

        A loop that ends early needs no multiplexer if its later iterations would add nothing. A
        conditional XOR needs an AND gate and the XOR.
        """
        if condition <= TRUE or a == b:
            return a if condition else b
        if condition & 1:
            return self.choose(condition ^ 1, b, a)
        if_so, if_not = (frozenset(inverted((*self._implied_by(condition ^ n),))) for n in (0, 1))
        # Each result is base XOR (gate AND change), or else a multiplexer's output.
        columns: list[tuple[Bit | Value, Bit, Bit]] = []
        for x, y in zip(a, b, strict=True):
            if x == y or self._agree_when(if_so, x, y):
                columns.append((y, FALSE, FALSE))
            elif self._agree_when(if_not, x, y):
                columns.append((x, FALSE, FALSE))
            elif (change := x ^ y if y <= TRUE else self._difference(x, y)) is not None:
                columns.append((y, condition, change))
            elif (change := x ^ y if x <= TRUE else self._difference(y, x)) is not None:
                columns.append((x, condition ^ 1, change))
            else:
                columns.append(((condition, x, y), FALSE, FALSE))
        bases, gates, changes = zip(*columns, strict=True)
        return self.xor(self._gates_for("?", bases), self.both(gates, changes))
