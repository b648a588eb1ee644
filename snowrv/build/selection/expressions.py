"""Functions of a few words. Equal ones are one object, which knows its results on fixed samples."""

import zlib
from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, reduce
from itertools import product
from operator import and_, or_
from random import Random
from typing import Self, TypeVar
from weakref import WeakValueDictionary

from snowrv.build.selection import operators
from snowrv.build.selection.operators import CONSTANT, INPUT, TABLE, mask

T = TypeVar("T", bound=Hashable)
Numbers = tuple[int, ...]

SAMPLES = 32


def from_leaves(
    top: T, parts_of: Callable[[T], Iterable[T]], known: Container[T] = ()
) -> Iterator[T]:
    """Each part once, after its own parts. It does not recurse, since graphs can be deep."""
    seen, path = {top}, [] if top in known else [(top, iter(parts_of(top)))]
    while path:
        for part in path[-1][1]:
            if part not in seen and part not in known:
                seen.add(part)
                path.append((part, iter(parts_of(part))))
                break
        else:
            yield path.pop()[0]


class Word:
    """An operator and its operands. A table's index is taken modulo its number of entries."""

    operator: str
    bits: int
    operands: Sequence[Self]
    number: int = 0  # a constant's value, or which input it is
    entries: Numbers = ()
    possible: int  # a mask of the bits that can be set

    @property
    def is_constant(self) -> bool:
        return self.operator == CONSTANT

    def _possible(self) -> int:
        name, every = self.operator, mask(self.bits)
        masks = [each.possible for each in self.operands]
        last = self.operands[-1] if masks else self
        if name in (CONSTANT, TABLE):
            return reduce(or_, self.entries, self.number)
        if name in ("or", "xor", "zext", "trunc"):
            return reduce(or_, masks) & every
        if name in ("select", operators.PICK):
            return reduce(or_, masks[1:])
        if name == "and":
            return reduce(and_, masks)
        if name in ("add", "mul"):
            return mask((sum(masks) if name == "add" else masks[0] * masks[1]).bit_length()) & every
        if name in ("shl", "lshr") and last.is_constant:
            return operators.meaning(name, [self.bits] * 2)(*masks) & every
        if name == "urem" and last.is_constant and last.number:
            return mask((last.number - 1).bit_length())
        return every


class Expression(Word):
    """Made only by `apply` and its like."""

    def __init__(
        self, operator: str, bits: int, operands: Sequence[Self], number: int, entries: Numbers
    ) -> None:
        self.operator, self.bits, self.operands = operator, bits, operands
        self.number, self.entries = number, entries
        self.possible = self._possible()
        # It orders operands in the same way in every process.
        self.rank: int = hash(
            (zlib.crc32(operator.encode()), bits, number, entries, *(it.rank for it in operands))
        )
        self.samples: Numbers = (
            _samples(number, bits)
            if operator == INPUT
            else self._on([each.samples for each in operands], SAMPLES)
        )

    def _on(self, operands: Sequence[Numbers], count: int) -> Numbers:
        if self.is_constant:
            return (self.number,) * count
        if self.entries:
            return tuple(self.entries[index % len(self.entries)] for index in operands[0])
        widths = tuple(each.bits for each in self.operands)
        if definition := definition_of(self.operator, widths):
            return definition.results(operands)
        results = map(operators.meaning(self.operator, widths), *operands)
        return tuple(map(mask(self.bits).__and__, results))

    def results(self, inputs: Sequence[Numbers]) -> Numbers:
        """For each case. Each input has a number for each case."""
        found: dict[Expression, Numbers] = {}
        for part in self.parts():
            if part.operator == INPUT:
                found[part] = tuple(number & part.possible for number in inputs[part.number])
            else:
                found[part] = part._on([found[each] for each in part.operands], len(inputs[0]))
        return found[self]

    def parts(self) -> Iterator["Expression"]:
        return from_leaves(self, lambda each: each.operands)

    @cached_property
    def inputs(self) -> list["Expression"]:
        found = (each for each in self.parts() if each.operator == INPUT)
        return sorted(found, key=lambda each: each.number)

    def with_operands(self, operands: Sequence["Expression"]) -> "Expression":
        return apply(self.operator, self.bits, *operands, entries=self.entries)

    def replacing(self, changes: Mapping["Expression", "Expression"]) -> "Expression":
        made = dict(changes)
        for part in from_leaves(self, lambda each: each.operands, changes):
            operands = [made[each] for each in part.operands]
            made[part] = part.with_operands(operands) if operands else part
        return made[self]

    def of(self, arguments: Sequence["Expression"]) -> "Expression":
        return self.replacing({each: arguments[each.number] for each in self.inputs})

    def in_primitives(self) -> "Expression":
        made: dict[Expression, Expression] = {}
        for part in self.parts():
            if operands := [made[each] for each in part.operands]:
                definition = definition_of(part.operator, tuple(each.bits for each in operands))
                made[part] = definition.of(operands) if definition else part.with_operands(operands)
            else:
                made[part] = part
        return made[self]


@cache
def _samples(number: int, bits: int) -> Numbers:
    """Most are random. Some are small, extreme or shared by all inputs, for comparisons' sake."""
    own, shared = Random(number), Random(-1)
    numbers = [shared.getrandbits(64), 0, -1, *(own.choice([0, 1, -1]) for _ in range(3))]
    numbers += [own.choice([1, -1]) * own.getrandbits(size) for size in (3, 5, 7, 8, 9, 12, 15, 17)]
    numbers += [own.getrandbits(128) for _ in range(SAMPLES - len(numbers))]
    return tuple(each & mask(bits) for each in numbers)


_MADE = WeakValueDictionary[Hashable, Expression]()


def _made(
    operator: str,
    bits: int,
    operands: Sequence[Expression] = (),
    number: int = 0,
    entries: Numbers = (),
) -> Expression:
    key = operator, bits, (*operands,), number, entries
    return _MADE.get(key) or _MADE.setdefault(key, Expression(*key))


def constant(number: int, bits: int) -> Expression:
    return _made(CONSTANT, bits, number=number & mask(bits))


def given(number: int, bits: int) -> Expression:
    """The input of that number."""
    return _made(INPUT, bits, number=number)


def resized(value: Expression, bits: int, extension: str = "zext") -> Expression:
    if bits < value.bits and value.operator in operators.CASTS:
        return resized(value.operands[0], bits, value.operator)
    if bits == value.bits:
        return value
    return apply("trunc" if bits < value.bits else extension, bits, value)


def apply(operator: str, bits: int, *operands: Expression, entries: Numbers = ()) -> Expression:
    """Constants fold, and operands that commute are put in order."""
    if operator == "select" and operands[0].is_constant:
        return operands[2 - operands[0].number]
    if operator in operators.ASSOCIATIVE:
        neutral = constant(-1 if operator == "and" else 0, bits)
        operands = tuple(each for each in operands if each is not neutral) or (neutral,)
        if len(operands) == 1:
            return operands[0]
    if operator in operators.COMMUTATIVE:
        operands = tuple(sorted(operands, key=lambda each: (each.is_constant, each.rank)))
    made = _made(operator, bits, operands, entries=entries)
    is_fixed = not made.possible or all(each.is_constant for each in operands)
    return constant(made.samples[0], bits) if is_fixed else made


def _moved(value: Expression, moves: Iterable[tuple[int, int]]) -> Expression:
    """The sum of some of its bits, each taken from one place to another."""
    bits = value.bits

    def moved(source: int, place: int) -> Expression:
        lowest = apply("lshr", bits, value, constant(source, bits))
        alone = apply("and", bits, lowest, constant(1, bits))
        return apply("shl", bits, alone, constant(place, bits))

    return apply("add", bits, *(moved(*each) for each in moves))


def _saturated(operator: str, a: Expression, b: Expression) -> Expression:
    bits, wide, is_signed = a.bits, a.bits + 2, operator[0] == "s"
    a, b = (resized(each, wide, "sext" if is_signed else "zext") for each in (a, b))
    exact = apply("add", wide, a, apply("neg", wide, b) if "sub" in operator else b)
    least = -(1 << bits - 1) if is_signed else 0
    raised = apply("smax", wide, exact, constant(least, wide))
    return resized(apply("smin", wide, raised, constant(least + mask(bits), wide)), bits)


def _zeros(value: Expression, places: Sequence[int]) -> Expression:
    """How many of those places come before the first that is set."""
    count = constant(value.bits, value.bits)
    for before, place in reversed([*enumerate(places)]):
        is_set = resized(_moved(value, [(place, 0)]), 1)
        count = apply("select", value.bits, is_set, constant(before, value.bits), count)
    return count


@cache
def definition_of(operator: str, widths: Numbers) -> Expression | None:
    """In primitive operators. One that is primitive has none."""
    bits, places = widths[0], range(widths[0])
    a, b = given(0, bits), given(1, bits)
    match operator:
        case "ne":
            made = apply("xor", 1, apply("eq", 1, a, b), constant(1, 1))
        case "ule" | "sle":
            made = apply("xor", 1, apply(f"{operator[0]}lt", 1, b, a), constant(1, 1))
        case "urem" | "srem":
            whole = apply("mul", bits, apply(f"{operator[0]}div", bits, a, b), b)
            made = apply("add", bits, a, apply("neg", bits, whole))
        case "smin" | "smax" | "umin" | "umax":
            is_less = apply(f"{operator[0]}lt", 1, a, b)
            made = apply("select", bits, is_less, *((a, b) if "min" in operator else (b, a)))
        case "abs":
            made = apply("smax", bits, a, apply("neg", bits, a))
        case "sadd.sat" | "ssub.sat" | "uadd.sat" | "usub.sat":
            made = _saturated(operator, a, b)
        case operators.PICK:
            made, *others = (given(number, widths[1]) for number in range(1, len(widths)))
            for which, each in enumerate(others, 1):
                is_this = apply("eq", 1, a, constant(which, bits))
                made = apply("select", made.bits, is_this, each, made)
        case "bswap":
            made = _moved(a, ((at, bits - 8 - at // 8 * 8 + at % 8) for at in places))
        case "bitreverse":
            made = _moved(a, zip(places, reversed(places), strict=True))
        case "ctpop":
            made = _moved(a, product(places, [0]))
        case "ctlz" | "cttz":
            made = _zeros(a, places[::-1] if operator == "ctlz" else places)
        case _:
            return None
    return made.in_primitives()
