"""The timing table keyed by match and mask, with the custom instructions in it."""

import re
from dataclasses import dataclass
from functools import cache

from snowrv.build.spike import find_spike
from snowrv.spec.isa.fields import FIELDS
from snowrv.spec.isa.model import Instruction, Isa
from snowrv.spec.isa.operands import Operand
from snowrv.spec.operands import (
    FIRST_FLOAT,
    FIRST_STATE,
    MemoryAccess,
    Operands,
    Register,
    parse_operands,
)
from snowrv.spec.timing import mnemonic_of, timing_classes

# What a row may fix besides, as in "csrrs(rs1=0)": each field's lowest bit and its width.
_FIXABLE = {"rd": (7, 5), "rs1": (15, 5), "csr": (20, 12), "privilege": (28, 2)}
_RV32 = "(rv32)"


@dataclass(frozen=True)
class Pattern:
    name: str
    match: int
    mask: int
    timing_class: str  # a custom instruction is a class of its own
    operands: Operands

    @property
    def mnemonic(self) -> str:
        return mnemonic_of(self.name)


@cache
def standard_encodings() -> dict[str, tuple[int, int]]:
    """The match and the mask of each instruction that Spike has, by its mnemonic."""
    header = (find_spike().prefix / "include/riscv/encoding.h").read_text("utf-8")
    found = re.findall(r"#define MATCH_(\w+) +(\w+)\n#define MASK_\1 +(\w+)", header)
    encodings = {
        name.lower().replace("_", "."): (int(match, 0), int(mask, 0)) for name, match, mask in found
    }
    # Zbb has only this case of Zbkb's pack.
    return encodings | {"zext.h": (encodings["pack"][0], encodings["pack"][1] | FIELDS["rs2"].mask)}


def _pattern(name: str, timing_class: str, operands: str) -> Pattern:
    match, mask = standard_encodings()[mnemonic_of(name)]
    for field, value in re.findall(r"\((\w+)=(\w+)\)", name):
        low, width = _FIXABLE[field]
        match, mask = match | int(value, 0) << low, mask | (1 << width) - 1 << low
    funct3 = (match & FIELDS["funct3"].mask) >> FIELDS["funct3"].low
    return Pattern(name, match, mask, timing_class, parse_operands(operands, funct3))


def _registers(custom: Instruction, operand: Operand) -> list[Register]:
    field = operand.low, operand.width
    if operand.is_vector:
        span = "first" if operand.place == "first" else "scaled"
        return [Register(*field, 0, span, custom.scale_of(operand))]
    bases = {"float": [FIRST_FLOAT], "state": [FIRST_STATE + operand.state_number]}
    numbers = bases.get(operand.place, range(operand.integer_registers))
    return [Register(*field, base) for base in numbers]


def _operands(custom: Instruction) -> Operands:
    """The base of an access is its first source. That is ready early, or else any state is."""
    sources = sorted(custom.sources, key=lambda each: each != custom.base)
    early = [custom.base] if custom.access else custom.in_place("state")
    access = custom.access
    return Operands(
        tuple(
            register._replace(is_early=each in early)
            for each in custom.results
            for register in _registers(custom, each)
        ),
        tuple(register for each in sources for register in _registers(custom, each)),
        MemoryAccess("computed", access.bits // 8, access.is_written) if access else None,
        reads_vl=False,
        writes_vl=False,
        traits=(),
    )


@cache
def decode_table(isa: Isa, xlen: int = 64) -> list[Pattern]:
    """The first pattern that fits a word is the right one."""
    patterns = [
        _pattern(name, class_name, row.operands)
        for class_name, timing in timing_classes().items()
        for row in timing.rows
        for name in row.names
        if mnemonic_of(name) in standard_encodings()  # a user's own Spike may be older
        if xlen == 32 or _RV32 not in name
    ]
    for custom in isa.instructions:
        name = custom.mnemonic
        patterns.append(Pattern(name, custom.match, custom.mask, name, _operands(custom)))
    return sorted(patterns, key=lambda row: (-row.mask.bit_count(), _RV32 not in row.name))
