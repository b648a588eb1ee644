"""A custom instruction's operands. Each has a place, a type and a direction."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

from snowrv.spec.isa.fields import FLOAT_NAMES, SCALAR_NAMES, Bits

# A source in the place "first" gives its first element group to every group of the result.
Place = Literal[
    "integer", "pair", "float", "vector", "first", "state", "memory", "address", "immediate"
]

FIRST_GROUP = "[0]"  # follows the name of such a source

# The operands of an access: what it reads or writes, and where, unless that is at rs1.
LOADED, STORED, ADDRESS = "loaded", "stored", "address"

# An immediate that needs no declaration, such as uimm3 or offset_simm7.
SIZED_IMMEDIATE = re.compile(r"(?:[a-z]\w*_)?([su])imm([1-9]|1[0-7])")

STATE_WORD_BITS = 32


class Layout(NamedTuple):
    """What a function gets or gives at once. One of the kind "xlen" is as wide as a register."""

    element_bits: int
    elements: int = 1
    kind: Literal["integer", "float", "xlen"] = "integer"

    @property
    def bits(self) -> int:
        return self.element_bits * self.elements


@dataclass(frozen=True)
class Operand(Bits):
    """Its field has no bits unless it is a register or an immediate."""

    place: Place
    layout: Layout
    is_read: bool = True
    is_written: bool = False
    is_returned: bool = False  # otherwise the function writes it through a reference
    state_number: int = 0
    numbers: range = range(0)  # an immediate's; any other is reserved
    values: tuple[str, ...] = ()  # what each of those means, if they are choices

    @property
    def bits(self) -> int:
        return self.layout.bits

    @property
    def is_register(self) -> bool:
        return self.width > 0 and self.place != "immediate"

    @property
    def is_vector(self) -> bool:
        return self.place in ("vector", "first")

    @property
    def integer_registers(self) -> int:
        return {"integer": 1, "pair": 2}.get(self.place, 0)

    @property
    def notation(self) -> str:
        """As a description writes it."""
        return self.name + FIRST_GROUP if self.place == "first" else self.name

    @property
    def port(self) -> str:
        """In Verilog, whose keywords a state register's name might otherwise be among."""
        return f"{self.name}_state" if self.place == "state" else self.name

    @property
    def result_name(self) -> str:
        """Of its new value, in an example."""
        return "result" if self.is_returned else f"new_{self.name}" if self.is_read else self.name

    def text(self, number: int) -> str:
        if self.place == "immediate":
            return str(number)
        names = FLOAT_NAMES if self.place == "float" else SCALAR_NAMES
        return f"v{number}" if self.is_vector else names[number]

    @property
    def limits(self) -> str:
        return f"from {self.numbers[0]} to {self.numbers[-1]}"

    @property
    def meaning(self) -> str:
        choices = (f"{number}: {value}" for number, value in enumerate(self.values))
        return "; ".join(choices) or f"a number {self.limits}"


@dataclass(frozen=True)
class Signature:
    """An instruction's operands at one SEW."""

    parameters: tuple[Operand, ...]  # in its function's order
    returned: Operand | None  # which is among those too, if it is read
    argument: str = ""  # of its function, if that is a template
