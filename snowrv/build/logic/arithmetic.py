"""Sums, products, comparisons, shifts and tables, each no wider than its operands need."""

from collections.abc import Sequence

from snowrv.build.logic.circuit import (
    FALSE,
    TABLE_BITS,
    TRUE,
    Bit,
    Circuit,
    Value,
    constant,
    inverted,
    number_in,
)


def resized(value: Value, width: int, signed: bool = False) -> Value:
    return value[:width] + (value[-1] if signed else FALSE,) * (width - len(value))


def largest(value: Value) -> int:
    """As an unsigned number."""
    return sum(1 << position for position, bit in enumerate(value) if bit != FALSE)


def signed_width(value: Value) -> int:
    """Without the copies of its sign."""
    return max((at + 2 for at, bit in enumerate(value) if bit != value[-1]), default=1)


def _moved_up(value: Value, distance: int) -> Value:
    return ((FALSE,) * distance + value)[: len(value)]


class Arithmetic(Circuit):
    def total(self, terms: Sequence[Value]) -> Value:
        """Their sum, which is as wide as each of them."""
        width, numbers = len(terms[0]), [*map(number_in, terms)]
        rows = [term for term, number in zip(terms, numbers, strict=True) if number is None]
        if (fixed := sum(filter(None, numbers)) % (1 << width)) or not rows:
            rows.append(constant(fixed, width))
        columns = [*zip(*rows, strict=True)]
        if all(column.count(FALSE) >= len(rows) - 1 for column in columns):
            return tuple(map(max, columns))
        unsigned = sum(map(largest, rows)).bit_length()
        signed = max(map(signed_width, rows)) + (len(rows) - 1).bit_length()
        wire = self.word("+", min(width, unsigned, signed), rows)
        wire.whole = resized(wire.bits, width, signed < unsigned)
        return wire.whole

    def add(self, a: Value, b: Value) -> Value:
        return self.total([a, b])

    def subtract(self, a: Value, b: Value) -> Value:
        if (number := number_in(b)) is not None:
            return self.add(a, constant(-number, len(b)))
        return inverted(self.add(inverted(a), b))

    def negated_if(self, condition: Bit, value: Value) -> Value:
        flipped = self.xor(value, (condition,) * len(value))
        return self.add(flipped, resized((condition,), len(value)))

    def multiply(self, a: Value, b: Value) -> Value:
        """A row for each bit of one factor. Short signed factors get Baugh and Wooley's rows."""
        width = len(a)
        a, b = sorted((a, b), key=lambda each: -len({*each} - {FALSE}) - each.count(TRUE))
        short_a, short_b = signed_width(a), signed_width(b)
        if short_a + short_b > width or a[-1] == b[-1] == FALSE:
            rows = (self.both(_moved_up(a, at), (bit,) * width) for at, bit in enumerate(b))
            return self.total([*rows])
        terms, product_width = [], short_a + short_b
        for i in range(short_b):
            row = self.both(a[:short_a], (b[i],) * short_a)
            # A bit of negative weight is inverted, and that weight is added to the constant.
            negative = [(j == short_a - 1) != (i == short_b - 1) for j in range(short_a)]
            bits = tuple(bit ^ flip for bit, flip in zip(row, negative, strict=True))
            terms.append(_moved_up(resized(bits, product_width), i))
            terms.append(constant(-largest((*negative,)) << i, product_width))
        return resized(self.total(terms), width, signed=True)

    def divide(self, a: Value, b: Value) -> tuple[Value, Value]:
        """The quotient and the remainder, without signs."""
        quotient, rest = self._divided(a, b)
        # A solver would not find that the remainder is less than the divisor.
        self.facts[self.any_of([self.less(rest, b), self.any_of(b) ^ 1])] = rest
        return quotient, rest

    def _divided(self, a: Value, b: Value) -> tuple[Value, Value]:
        """A constant divisor needs one product, and any other a subtraction for each bit."""
        width, bits, divisor = len(a), largest(a).bit_length(), number_in(b)
        if divisor and divisor.bit_count() == 1:
            kept = divisor.bit_length() - 1
            return resized(a[kept:], width), resized((*a[:kept], FALSE), width)
        if divisor:
            shift = bits + divisor.bit_length()
            wide, reciprocal = shift + width, -(-(1 << shift) // divisor)
            quotient = self.multiply(resized(a, wide), constant(reciprocal, wide))[shift:]
            rest = self.subtract(a, self.multiply(quotient, b))
            return quotient, resized(rest[: divisor.bit_length()], width)
        quotient, rest = (), constant(0, width + 1)
        for bit in reversed(a[:bits]):
            rest = (bit, *rest[:-1])
            *difference, borrow = self.subtract((*rest, FALSE), (*b, FALSE, FALSE))
            kept = min(len(quotient) + 1, largest(b).bit_length())
            rest = resized(self.choose(borrow, rest[:kept], (*difference[:kept],)), width + 1)
            quotient = (borrow ^ 1, *quotient)
        return resized((*quotient, FALSE), width), rest[:width]

    def divide_signed(self, a: Value, b: Value) -> tuple[Value, Value]:
        sizes = (
            resized(self.negated_if(each[-1], each[: signed_width(each)]), len(a))
            for each in (a, b)
        )
        quotient, rest = self.divide(*sizes)
        (differ,) = self.xor(a[-1:], b[-1:])
        return self.negated_if(differ, quotient), self.negated_if(a[-1], rest)

    def equal(self, a: Value, b: Value) -> Bit:
        return self.any_of(self.xor(a, b)) ^ 1

    def less(self, a: Value, b: Value, signed: bool = False) -> Bit:
        if signed and not (a[-1] == b[-1] == FALSE):
            if number_in(b) == 0:
                return a[-1]
            width = max(signed_width(a), signed_width(b))
            a, b = ((*each[: width - 1], each[-1] ^ 1) for each in (a, b))
        if (number := number_in(a)) is not None and (bound := number + 1).bit_count() == 1:
            return self.any_of(b[bound.bit_length() - 1 :])
        if (number := number_in(b)) is not None and number > largest(a):
            return TRUE
        if number is not None and number.bit_count() <= 1:
            return self.any_of(a[number.bit_length() - 1 :]) ^ 1 if number else FALSE
        if (number := number_in(a)) is not None and number >= largest(b):
            return FALSE
        width = (largest(a) | largest(b)).bit_length()
        return self.add((*inverted(a[:width]), FALSE), (*b[:width], FALSE))[-1]

    def shifted(self, value: Value, amount: Value, left: bool, fill: Bit | None = FALSE) -> Value:
        """A rank of multiplexers for each bit of the amount. With no fill, it rotates."""
        width = len(value)
        value = value[::-1] if left else value
        for position, bit in enumerate(amount[: (width - 1).bit_length()]):
            distance = 1 << position
            moved = value[distance:] + (value[:distance] if fill is None else (fill,) * distance)
            ordered = (moved[::-1], value[::-1]) if left else (moved, value)
            value = self.choose(bit, *ordered)[:: -1 if left else 1]
        return value[::-1] if left else value

    def trailing_zeros(self, value: Value) -> Value:
        def count(bits: Value) -> Value:
            if len(bits) == 1:
                return resized((bits[0] ^ 1,), len(value))
            half = 1 << (len(bits) - 1).bit_length() - 1
            beyond = self.add(count(bits[half:]), constant(half, len(value)))
            return self.choose(self.any_of(bits[:half]), count(bits[:half]), beyond)

        return count(value)

    def look_up(self, index: Value, entries: Sequence[Value]) -> Value:
        """`entries` has one for each value of the index."""
        numbers = [*map(number_in, entries)]
        if index and (None in numbers or len(index) > TABLE_BITS):
            half = len(entries) // 2
            high, low = (
                self.look_up(index[:-1], each) for each in (entries[half:], entries[:half])
            )
            return self.choose(index[-1], high, low)
        columns = [number_in(column) or 0 for column in zip(*entries, strict=True)]
        return self._constant_table(index, columns) if index else entries[0]

    def _constant_table(self, index: Value, columns: Sequence[int]) -> Value:
        """Each column has one bit of every entry. Only those that XORs cannot give are stored."""
        size = 1 << len(index)
        known = [(1 << size) - 1]
        known += [sum(1 << n for n in range(size) if n >> at & 1) for at in range(len(index))]
        basis: list[tuple[int, int]] = []  # XORs of the known columns, with a bit for each in it

        def reduced(column: int) -> tuple[int, int]:
            parts = 0
            for vector, of_vector in basis:
                if column ^ vector < column:
                    column, parts = column ^ vector, parts ^ of_vector
            return column, parts

        def recipe(column: int, place: int) -> int:
            rest, parts = reduced(column)
            if rest:
                basis.append((rest, parts ^ 1 << place))
            # In a small table, a stored column costs less than XORs of other stored ones.
            is_cheap = len(index) == TABLE_BITS or parts >> len(index) + 1 == 0
            return parts if not rest and is_cheap else 1 << place

        for place, column in enumerate(known):
            recipe(column, place)
        recipes: dict[int, int] = {}
        for column in dict.fromkeys(columns):
            recipes[column] = recipe(column, len(known))
            known += [column] * (recipes[column] >> len(known))
        bits, stored = [TRUE, *index], known[len(index) + 1 :]
        for first in range(0, len(stored), TABLE_BITS):
            group = stored[first : first + TABLE_BITS]
            rows = [
                sum((each >> n & 1) << at for at, each in enumerate(group)) for n in range(size)
            ]
            bits += self.word("table", len(group), [index], rows).bits
        return self.parities(
            (bit for at, bit in enumerate(bits) if recipes[column] >> at & 1) for column in columns
        )
