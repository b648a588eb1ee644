"""The fields of an instruction word, where RVV and the base ISA put them."""

import re
from dataclasses import dataclass
from typing import Literal

OPCODES = {"custom-0": 0b0001011, "custom-1": 0b0101011, "custom-2": 0b1011011}

FIRST_GROUP = "[0]"  # after a vector source's name: its first element group serves every group

# An immediate that needs no declaration, such as uimm3 or offset_simm7.
SIZED_IMMEDIATE = re.compile(r"(?:[a-z]\w*_)?([su])imm([1-9]|1[0-7])")

# The calling convention's names of x0 to x31.
SCALAR_NAMES = [
    *("zero", "ra", "sp", "gp", "tp", "t0", "t1", "t2", "s0", "s1"),
    *(f"a{number}" for number in range(8)),
    *(f"s{number}" for number in range(2, 12)),
    *(f"t{number}" for number in range(3, 7)),
]


@dataclass(frozen=True)
class Bits:
    name: str
    low: int
    width: int

    @property
    def mask(self) -> int:
        return ((1 << self.width) - 1) << self.low

    def holding(self, value: int) -> int:
        return value << self.low & self.mask


@dataclass(frozen=True)
class Register(Bits):
    kind: Literal["vector", "first", "scalar"]

    @property
    def notation(self) -> str:
        """As a description and the timing table write it."""
        return self.name + FIRST_GROUP if self.kind == "first" else self.name

    def text(self, number: int) -> str:
        return SCALAR_NAMES[number] if self.kind == "scalar" else f"v{number}"


@dataclass(frozen=True)
class Immediate(Bits):
    numbers: range  # any other is reserved
    values: tuple[str, ...] = ()  # what each means, if they are choices

    @property
    def limits(self) -> str:
        return f"from {self.numbers[0]} to {self.numbers[-1]}"

    @property
    def meaning(self) -> str:
        choices = (f"{number}: {value}" for number, value in enumerate(self.values))
        return "; ".join(choices) or f"a number {self.limits}"


# In assembly order.
REGISTERS = {
    register.notation: register
    for register in [
        Register("vd", 7, 5, "vector"),
        Register("rd", 7, 5, "scalar"),
        Register("vs2", 20, 5, "vector"),
        Register("vs2", 20, 5, "first"),
        Register("vs1", 15, 5, "vector"),
        Register("rs1", 15, 5, "scalar"),
        Register("rs2", 20, 5, "scalar"),
    ]
}


def _layout(*fields: Bits) -> dict[str, Bits]:
    return {bits.name: bits for bits in (Bits("opcode", 0, 7), Bits("funct3", 12, 3), *fields)}


VECTOR_FIELDS = _layout(
    *(REGISTERS[name] for name in ("vd", "vs1", "vs2")), Bits("vm", 25, 1), Bits("funct6", 26, 6)
)
SCALAR_FIELDS = _layout(*(REGISTERS[name] for name in ("rd", "rs1", "rs2")), Bits("funct7", 25, 7))
FIELDS = VECTOR_FIELDS | SCALAR_FIELDS
