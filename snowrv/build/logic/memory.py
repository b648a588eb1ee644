"""A function's variables while it runs on unknown operands, and the accesses that reach them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from snowrv.build.logic.arithmetic import Arithmetic, largest, resized
from snowrv.build.logic.circuit import FALSE, TRUE, Bit, Value, constant, number_in
from snowrv.build.logic.ir import POINTER_BITS, UNSET, Module, Type

Objects = dict[int, Value]  # the bits of each variable, by its number

MOST_INDEX_BITS = 12
_OFFSET_BITS = POINTER_BITS // 2
_FIRST_VARIABLE = 1 << 20  # the module numbers its constants from 1
_OUTSIDE = "it reaches outside an array"


class Checks(Protocol):
    def forbid(self, condition: Bit, fault: str) -> None:
        """Refuses the function if some operands make the condition hold here."""


@dataclass(frozen=True)
class _Address:
    """A base, and what each bit that depends on the operands adds to it."""

    base: int
    weights: dict[Bit, int]

    def plus(self, value: Value, scale: int) -> "_Address":
        base, weights = self.base, dict(self.weights)
        for position, bit in enumerate(resized(value, POINTER_BITS, signed=True)):
            weight = scale << position
            base += weight * (bit & 1)
            if bit > TRUE:
                weights[bit & ~1] = weights.get(bit & ~1, 0) + (-weight if bit & 1 else weight)
        return _Address(base, weights)

    def each(self) -> list[int]:
        """For each value of its bits, as an index."""
        addresses = [self.base]
        for weight in self.weights.values():
            addresses += [address + weight for address in addresses]
        return [address % (1 << POINTER_BITS) for address in addresses]


class Memory:
    def __init__(self, module: Module, circuit: Arithmetic, checks: Checks) -> None:
        self._module, self._circuit, self._checks = module, circuit, checks
        self.objects: Objects = {}
        self._names: list[str] = []
        self._indexed: dict[Value, _Address] = {}  # the pointers that have an index in them
        # A negative bit is one of these, from the end: its value, and when it has none.
        self._partly_set: list[tuple[Bit, Bit]] = [(FALSE, TRUE)]

    def allocate(self, name: str, size: int) -> Value:
        number = _FIRST_VARIABLE + len(self._names)
        self._names.append(name)
        self.objects[number] = (UNSET,) * (8 * size)
        return constant(number << _OFFSET_BITS, POINTER_BITS)

    def mark(self) -> int:
        return _FIRST_VARIABLE + len(self._names)

    def release(self, mark: int) -> None:
        """Forgets the variables that are younger than the mark."""
        while self.objects and next(reversed(self.objects)) >= mark:
            self.objects.popitem()

    def _split(self, value: Value) -> tuple[Value, Value]:
        pairs = (self._partly_set[~bit] if bit < 0 else (bit, FALSE) for bit in value)
        bits, unset = zip(*pairs, strict=True)
        return bits, unset

    def used(self, value: Value) -> Value:
        """Unset bits may be copied, but nothing may depend on them."""
        if min(value) >= 0:
            return value
        bits, unset = self._split(value)
        self._checks.forbid(self._circuit.any_of(unset), "it uses a variable that has no value")
        return bits

    def choose(self, condition: Bit, a: Value, b: Value) -> Value:
        if a == b or min(a + b) >= 0:
            return self._circuit.choose(condition, a, b)
        (x, x_unset), (y, y_unset) = self._split(a), self._split(b)
        x = tuple(
            other if when == TRUE else bit for bit, when, other in zip(x, x_unset, y, strict=True)
        )
        y = tuple(
            other if when == TRUE else bit for bit, when, other in zip(y, y_unset, x, strict=True)
        )
        chosen = []
        unset = self._circuit.choose(condition, x_unset, y_unset)
        for bit, when in zip(self._circuit.choose(condition, x, y), unset, strict=True):
            if when > TRUE:
                self._partly_set.append((bit, when))
            chosen.append(
                bit if when == FALSE else UNSET if when == TRUE else -len(self._partly_set)
            )
        return tuple(chosen)

    def merged(self, condition: Bit, a: Objects, b: Objects) -> Objects:
        objects = {}
        for number, bits in a.items():
            objects[number] = bits if bits is b[number] else self.choose(condition, bits, b[number])
            self._name(number, objects[number], bits)
        return objects

    def _name(self, number: int, value: Value, before: Value = ()) -> None:
        if value is not before and max(value, default=0) > TRUE:
            self._circuit.name(value, self._names[number - _FIRST_VARIABLE])

    def _address(self, pointer: Value) -> _Address:
        if (number := number_in(pointer)) is not None:
            return _Address(number, {})
        return self._indexed.get(pointer) or _Address(0, {}).plus(pointer, 1)

    def element(self, pointer: Value, pointed: Type, indices: Sequence[Value]) -> Value:
        """The pointer that getelementptr gives."""
        address, kind = self._address(pointer), Type(0, 1, 0, (), pointed)
        for index in indices:
            if (number := number_in(index)) is not None:
                number -= index[-1] << len(index)
                if kind.element and kind.size and not 0 <= number * kind.element.size <= kind.size:
                    self._checks.forbid(TRUE, _OUTSIDE)
                offset, kind = kind.member(number)
                address = _Address(address.base + offset, address.weights)
                continue
            assert kind.element
            size, kind = kind.size, kind.element
            if size or len({*index}) > MOST_INDEX_BITS:
                count = (size or len(self._bits(address.base)) // 8) // kind.size
                limit = constant(min(count, largest(index)), len(index))
                self._checks.forbid(self._circuit.less(limit, index), _OUTSIDE)
                index = (*index[: count.bit_length()], FALSE)
            address = address.plus(index, kind.size)
        terms = [constant(address.base, POINTER_BITS)]
        for bit, weight in address.weights.items():
            terms.append(tuple(bit * digit for digit in constant(weight, POINTER_BITS)))
        if terms[1:]:
            self._indexed[made := self._circuit.total(terms)] = address
        return made if terms[1:] else terms[0]

    def _bits(self, address: int) -> Value:
        """Those of the object that holds it, if any does."""
        number, symbols = address >> _OFFSET_BITS, self._module.symbols
        if not 0 < number <= len(symbols):
            return self.objects.get(number, ())
        if (bits := self._module.contents(symbols[number - 1])) is None:
            self._checks.forbid(TRUE, "it has hidden state, in a variable outside the function")
        return bits or ()

    def _places(self, pointer: Value, width: int) -> tuple[Value, list[tuple[int, slice] | None]]:
        """An index, and for each value of it an object's address and the bits within that."""

        def places(address: _Address) -> Iterator[tuple[int, slice] | None]:
            for each in address.each():
                start = 8 * (each % (1 << _OFFSET_BITS))
                is_inside = start + width <= len(self._bits(each))
                yield (each, slice(start, start + width)) if is_inside else None

        address = self._address(pointer)
        if len(address.weights) > MOST_INDEX_BITS + 1:
            self._checks.forbid(TRUE, f"an index may have only {MOST_INDEX_BITS} bits that vary")
            return (), [None]
        index, found = (*address.weights,), [*places(address)]
        if None in found:
            outside = [(int(place is None),) for place in found]
            self._checks.forbid(self._circuit.look_up(index, outside)[0], _OUTSIDE)
        while index and not any(found[len(found) // 2 :]):
            index, found = index[:-1], found[: len(found) // 2]
        return index, found

    def load(self, pointer: Value, width: int) -> Value:
        index, places = self._places(pointer, width)
        entries = [self._bits(at[0])[at[1]] if at else (FALSE,) * width for at in places]
        if not index or min(map(min, entries)) >= 0:
            return self._circuit.look_up(index, entries) if index else entries[0]
        for bit in index:
            entries = [*map(self.choose, [bit] * len(entries), entries[1::2], entries[::2])]
        return entries[0]

    def store(self, pointer: Value, value: Value) -> None:
        index, places = self._places(pointer, len(value))
        for choice, place in enumerate(places):
            if not place:
                continue
            chosen = self._circuit.equal(index, constant(choice, len(index))) if index else TRUE
            if (number := place[0] >> _OFFSET_BITS) not in self.objects:
                self._checks.forbid(chosen, "it writes to a constant")
                continue
            bits, part = self.objects[number], place[1]
            new = self.choose(chosen, value, bits[part]) if index else value
            self.objects[number] = bits[: part.start] + new + bits[part.stop :]
            self._name(number, new)
