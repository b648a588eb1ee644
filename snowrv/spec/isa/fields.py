"""The fields of an instruction word, where RVV and the base ISA put them."""

from dataclasses import dataclass

OPCODES = {"custom-0": 0b0001011, "custom-1": 0b0101011, "custom-2": 0b1011011}

# The calling convention's names of x0 to x31, and of f0 to f31.
SCALAR_NAMES = [
    *("zero", "ra", "sp", "gp", "tp", "t0", "t1", "t2", "s0", "s1"),
    *(f"a{number}" for number in range(8)),
    *(f"s{number}" for number in range(2, 12)),
    *(f"t{number}" for number in range(3, 7)),
]
FLOAT_NAMES = [
    *(f"ft{number}" for number in range(8)),
    *(f"f{name}" for name in SCALAR_NAMES[8:28]),
    *(f"ft{number}" for number in range(8, 12)),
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


def _registers(**lows: int) -> dict[str, Bits]:
    return {name: Bits(name, low, 5) for name, low in lows.items()}


# In assembly order.
REGISTER_FIELDS = _registers(
    vd=7, rd=7, frd=7, vs2=20, vs1=15, rs1=15, frs1=15, rs2=20, frs2=20, rs3=27, frs3=27
)


def _layout(registers: str, *others: Bits) -> dict[str, Bits]:
    fields = [Bits("opcode", 0, 7), Bits("funct3", 12, 3)]
    fields += [*(REGISTER_FIELDS[name] for name in registers.split()), *others]
    return {bits.name: bits for bits in fields}


VECTOR_FIELDS = _layout("vd vs1 vs2", Bits("vm", 25, 1), Bits("funct6", 26, 6))
SCALAR_FIELDS = _layout("rd rs1 rs2", Bits("funct7", 25, 7))
FIELDS = VECTOR_FIELDS | SCALAR_FIELDS
