"""Numbers of one type: how they are drawn, stored and compared."""

import math
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Any

# Each one's letter in `struct`, which `ctypes` shares.
TYPES = {"i8": "b", "i16": "h", "i32": "i", "i64": "q", "u8": "B", "u16": "H", "u32": "I"}
TYPES |= {"u64": "Q", "f32": "f", "f64": "d"}


def _flat(value: Any) -> Iterator[Any]:
    value = value.tolist() if hasattr(value, "tolist") else value  # NumPy's
    if isinstance(value, list | tuple):
        for member in value:
            yield from _flat(member)
    else:
        yield value


@dataclass(frozen=True)
class Elements:
    type: str
    bounds: tuple[float, float] | None = None  # of an input, inclusive
    relative: float = 0  # a floating-point result's tolerance
    absolute: float = 0

    @property
    def is_float(self) -> bool:
        return self.type[0] == "f"

    @property
    def bits(self) -> int:
        return int(self.type[1:])

    @property
    def size(self) -> int:
        return self.bits // 8

    @property
    def c_type(self) -> str:
        integer = f"{'u' if self.type[0] == 'u' else ''}int{self.bits}_t"
        return {"f32": "float", "f64": "double"}.get(self.type, integer)

    @property
    def _range(self) -> tuple[float, float]:
        least = -(1 << self.bits - 1) if self.type[0] == "i" else 0
        return self.bounds or ((-1, 1) if self.is_float else (least, least + (1 << self.bits) - 1))

    def draw(self, random: Random, count: int) -> bytes:
        """Only by `getrandbits`, which the test of constant time steers."""
        least, most = self._range
        fractions = [random.getrandbits(64) for _ in range(count)]
        if self.is_float:
            return self.pack([least + (most - least) * each / (1 << 64) for each in fractions])
        return self.pack([least + (int(most - least + 1) * each >> 64) for each in fractions])

    def pack(self, value: Any) -> bytes:
        """From a number, or from lists of them. It raises a ValueError."""
        numbers = [*_flat(value)]
        try:
            if any(isinstance(each, bool) for each in numbers):
                raise struct.error
            return struct.pack(f"<{len(numbers)}{TYPES[self.type]}", *numbers)
        except (struct.error, OverflowError) as error:
            raise ValueError(f"must be numbers that fit {self.type}, not {value!r:.40}") from error

    def unpack(self, data: bytes) -> list[Any]:
        return [*struct.unpack(f"<{len(data) // self.size}{TYPES[self.type]}", data)]

    def stated(self, value: Any) -> bytes:
        """As `pack`, and within its bounds."""
        data = self.pack(value)
        least, most = self.unpack(self.pack(self.bounds)) if self.bounds else (-math.inf, math.inf)
        if outside := [each for each in self.unpack(data) if each < least or each > most]:
            raise ValueError(f"must be from {least:g} to {most:g}, unlike {outside[0]}")
        return data

    def _agree(self, got: float, expected: float) -> bool:
        if not self.is_float or not math.isfinite(expected):
            return got == expected or (math.isnan(got) and math.isnan(expected))
        return abs(got - expected) <= self.absolute + self.relative * abs(expected)

    def difference(self, got: bytes, expected: bytes) -> str | None:
        for index, pair in enumerate(zip(self.unpack(got), self.unpack(expected), strict=True)):
            if not self._agree(*pair):
                within = ", within the interface's tolerance" if self.is_float else ""
                return f"differs at element {index}: got {pair[0]}, expected {pair[1]}{within}"
        return None
