"""The notation for operands in the timing table, such as "vd*2 <- vs2 op1 vd*2"."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple, get_args

Trait = Literal["conditional", "steered", "squared", "compresses", "slides_up"]

# Where a register's number is: its lowest bit, its width, and what is added to it.
_SCALAR_FIELDS = {
    **{"rd": (7, 5, 0), "rs1": (15, 5, 0), "rs2": (20, 5, 0), "rs3": (27, 5, 0)},
    **{"c.rs2": (2, 5, 0), "rs1'": (7, 3, 8), "rs2'": (2, 3, 8), "ra": (0, 0, 1), "sp": (0, 0, 2)},
}
_VECTOR_FIELDS = {"vd": (7, 5, 0), "vs1": (15, 5, 0), "vs2": (20, 5, 0), "v0": (0, 0, 0)}
FIRST_FLOAT, FIRST_STATE = 32, 64  # in the numbering of scalar registers
_VECTOR = re.compile(r"(v\w+)(?:([*/:#])(\d+|eew))?(\[0\])?")

# By funct3, what the vs1 field of a vector instruction names. Otherwise it is an immediate.
OP1_BY_FUNCT3 = {0: "vs1", 1: "vs1", 2: "vs1", 4: "rs1", 5: "frs1", 6: "rs1"}


class Register(NamedTuple):
    low: int
    width: int
    base: int
    span: str = "scalar"  # for a vector register, as VectorOperand::Span in the model names it
    size: int = 0
    is_early: bool = False  # a result that is ready before the instruction's latency has passed

    @property
    def groups(self) -> int:
        """The register groups that its cost is counted in. A scalar or a mask has none."""
        by_span = {"scalar": 0, "fixed": int(self.size > 1), "whole": self.size}
        return by_span.get(self.span, 1 << max(0, self.size))


class MemoryAccess(NamedTuple):
    addressing: str
    bytes: int
    stores: bool


@dataclass(frozen=True)
class Operands:
    results: tuple[Register, ...]
    sources: tuple[Register, ...]
    memory: MemoryAccess | None
    reads_vl: bool
    writes_vl: bool
    traits: tuple[str, ...]

    @property
    def is_vector(self) -> bool:
        return any(register.span != "scalar" for register in self.results + self.sources)


def _register(token: str, funct3: int) -> Register:
    if field := _SCALAR_FIELDS.get(token.removeprefix("f")):
        low, width, base = field
        return Register(low, width, base + FIRST_FLOAT if token.startswith("f") else base)
    found = _VECTOR.fullmatch(token)
    if not found or found[1] not in _VECTOR_FIELDS:
        raise ValueError(f"unknown operand '{token}'")
    name, sign, number, first = found.groups()
    amount = max(8, 1 << funct3 >> 1) if number == "eew" else int(number or 1)
    if sign in (":", "#"):
        return Register(*_VECTOR_FIELDS[name], "fixed" if sign == ":" else "whole", amount)
    log2_factor = (amount.bit_length() - 1) * (-1 if sign == "/" else 1)
    return Register(*_VECTOR_FIELDS[name], "first" if first else "scaled", log2_factor)


@cache
def parse_operands(text: str, funct3: int = 0) -> Operands:
    """`funct3` decides what op1 is, and the width of an access that states none."""
    flow, _, traits = text.partition(";")
    results, sources = (side.split() for side in flow.split("<-"))
    if unknown := {*traits.split()} - {*get_args(Trait)}:
        raise ValueError(f"unknown trait '{min(unknown)}'")

    def registers(tokens: list[str]) -> tuple[Register, ...]:
        names = (OP1_BY_FUNCT3.get(funct3) if token == "op1" else token for token in tokens)
        return tuple(
            _register(name, funct3) for name in names if name and not re.match("vl|memory", name)
        )

    memory = None
    for token in (token for token in results + sources if token.startswith("memory")):
        _, addressing, size, *_ = f"{token}::".split(":")
        memory = MemoryAccess(addressing, int(size or 1 << funct3 % 4), token in results)
    uses_vl, sets_vl, named = "vl" in sources, "vl" in results, tuple(traits.split())
    return Operands(registers(results), registers(sources), memory, uses_vl, sets_vl, named)
