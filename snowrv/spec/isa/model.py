"""Instruction descriptions, and the encodings that follow from them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from snowrv.errors import choose
from snowrv.spec.operands import OP1_BY_FUNCT3
from snowrv.support.documents import Format1, Section, between
from snowrv.support.yaml import AmbiguousNumber

OPCODES = {"custom-0": 0b0001011, "custom-1": 0b0101011, "custom-2": 0b1011011}

# The latency rule's count for each thing on an instruction's longest path.
STEPS = {"sbox": 1, "add": 1, "clmul": 2}

SEMANTICS = "semantics.hpp"

Register = Literal["vd", "vs2", "vs1"]


@dataclass(frozen=True)
class Bits:
    name: str
    low: int
    width: int

    @property
    def mask(self) -> int:
        return ((1 << self.width) - 1) << self.low


# Where RVV puts its fields, from bit 0 up.
FIELDS = {
    bits.name: bits
    for bits in [
        Bits("opcode", 0, 7),
        Bits("vd", 7, 5),
        Bits("funct3", 12, 3),
        Bits("vs1", 15, 5),
        Bits("vs2", 20, 5),
        Bits("vm", 25, 1),
        Bits("funct6", 26, 6),
    ]
}


class ImmediateDescription(Section):
    bits: Annotated[list[Annotated[int, between(26, 31)]], Field(min_length=2, max_length=2)]
    values: Annotated[list[str], Field(min_length=1)]

    @model_validator(mode="after")
    def _values_fit(self) -> Self:
        high, low = self.bits
        if high < low or len(self.values) > 2 << (high - low):
            raise ValueError("bits must be [high, low], and wide enough for the values")
        return self


class ExtensionDescription(Section):
    format: Format1
    name: Annotated[str, Field(pattern=r"^X[a-z][a-z0-9]*[a-z]$")]
    title: str
    opcode: Literal["custom-0", "custom-1", "custom-2"]
    description: str
    rationale: str
    immediates: dict[str, ImmediateDescription] = Field(default_factory=dict)
    instructions: list[str]


def _bit_field(name: str) -> BeforeValidator:
    """Exactly as many zeros and ones as the field is wide are its bits, as manuals print them."""

    def read(value: object) -> object:
        is_bits = re.fullmatch(f"[01]{{{FIELDS[name].width}}}", str(value))
        return int(str(value), 2) if is_bits else value

    return BeforeValidator(read)


class Encoding(Section):
    funct6: Annotated[int, between(0, 63), _bit_field("funct6")]
    funct3: Annotated[int, between(0, 7), _bit_field("funct3")]


class Elements(Section):
    sew: Literal[8, 16, 32, 64]
    group: Annotated[int, between(1, 32, power_of_two=True)]


def _is_text(words: object) -> object:
    if isinstance(words, int | AmbiguousNumber):
        raise ValueError("needs quotes, since YAML reads these digits as a number")
    return words


Words = Annotated[str, Field(pattern=r"^[0-9a-fA-F]+( +[0-9a-fA-F]+)*$"), BeforeValidator(_is_text)]


class Example(Section):
    """Elements in hex, lane 0 first."""

    vd: Words | None = None
    vs2: Words | None = None
    vs1: Words | None = None
    immediates: dict[str, int] = Field(default_factory=dict)
    result: Words
    working: str


class InstructionDescription(Section):
    format: Format1
    mnemonic: Annotated[str, Field(pattern=r"^[a-z][a-z0-9]*(\.[a-z0-9]+)+$")]
    synopsis: str
    encoding: Encoding | None = None  # so that loading can suggest one
    elements: Elements
    maskable: Annotated[bool, Field(strict=False)] = False  # yes and no will do
    sources: Annotated[dict[Register, str], Field(min_length=1)]
    immediates: Annotated[list[str], Field(max_length=3)] = Field(default_factory=list)
    result: str
    longest_path: list[Literal["sbox", "add", "clmul"]]
    description: str
    example: Example

    def fits(self, encoding: Encoding) -> bool:
        return "vs1" not in self.sources or OP1_BY_FUNCT3.get(encoding.funct3) == "vs1"

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if self.encoding and not self.fits(self.encoding):
            raise ValueError(
                f"funct3 {self.encoding.funct3:#05b} is for forms such as .vx and .vi, which have "
                "a scalar or an immediate in the place of vs1; a vector-vector one takes 0b010"
            )
        if self.maskable and self.elements.group > 1:
            raise ValueError("an element-group instruction cannot be maskable")
        if self.elements.group > 1 and self.elements.sew * self.elements.group not in (128, 256):
            raise ValueError("an element group must be 128 or 256 bits wide")
        given = {name for name in ("vd", "vs2", "vs1") if getattr(self.example, name)}
        if given != set(self.sources) or set(self.example.immediates) != set(self.immediates):
            raise ValueError("the example must give exactly the sources and the immediates")
        rows = [getattr(self.example, name).split() for name in (*given, "result")]
        if len({len(row) for row in rows}) > 1 or len(rows[0]) % self.elements.group:
            raise ValueError("the example's rows must be equally long, and hold whole groups")
        if any(int(word, 16) >> self.elements.sew for row in rows for word in row):
            raise ValueError(f"the example has an element of more than {self.elements.sew} bits")
        return self


@dataclass(frozen=True)
class Immediate(Bits):
    values: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Instruction:
    spec: InstructionDescription
    extension: ExtensionDescription
    path: Path

    @property
    def mnemonic(self) -> str:
        return self.spec.mnemonic

    @property
    def vendor(self) -> str:
        return self.mnemonic.partition(".")[0]

    @property
    def function(self) -> str:
        """Its name in the semantics header: the mnemonic without the vendor's prefix."""
        return self.mnemonic.partition(".")[2].replace(".", "_")

    @property
    def group_bits(self) -> int:
        return self.spec.elements.sew * self.spec.elements.group

    @property
    def steps(self) -> int:
        return sum(STEPS[step] for step in self.spec.longest_path)

    @property
    def sources(self) -> list[Bits]:
        return [FIELDS[name] for name in ("vd", "vs2", "vs1") if name in self.spec.sources]

    @property
    def reads_vd(self) -> bool:
        return "vd" in self.spec.sources

    @property
    def registers(self) -> list[Bits]:
        """The register operands in assembly order."""
        return [FIELDS["vd"], *(source for source in self.sources if source.name != "vd")]

    @cached_property
    def immediates(self) -> list[Immediate]:
        described = [(name, self.extension.immediates[name]) for name in self.spec.immediates]
        return [
            Immediate(
                name, stated.bits[1], stated.bits[0] - stated.bits[1] + 1, tuple(stated.values)
            )
            for name, stated in described
        ]

    @property
    def operands(self) -> list[Bits]:
        return [*self.registers, *self.immediates, *([FIELDS["vm"]] if self.spec.maskable else [])]

    @property
    def mask(self) -> int:
        return 0xFFFFFFFF - sum(operand.mask for operand in self.operands)

    @property
    def match(self) -> int:
        fixed = {"opcode": OPCODES[self.extension.opcode], "vm": int(not self.spec.maskable)}
        fixed |= dict(self.spec.encoding or {})
        return sum(value << FIELDS[name].low for name, value in fixed.items())

    def encode(self, operands: Mapping[str, int], masked: bool = False) -> int:
        """Registers and immediates that are not given are 0."""
        values = {"vm": int(not masked), **operands}
        return self.match | sum(values.get(bits.name, 0) << bits.low for bits in self.operands)

    def text(self, operands: Mapping[str, int], masked: bool = False) -> str:
        """The assembly for what `encode` encodes."""
        words = [f"v{operands.get(bits.name, 0)}" for bits in self.registers]
        words += [str(operands.get(bits.name, 0)) for bits in self.immediates]
        return f"{self.mnemonic} {', '.join(words + ['v0.t'] * masked)}"


@dataclass(frozen=True)
class Header:
    path: Path
    text: str  # with all that it includes from beside it, and #line marks that name those files

    @property
    def content(self) -> str:
        """It is the same wherever the files lie."""
        return re.sub(r"(?m)^#line .*\n", "", self.text)


@dataclass(frozen=True, eq=False)
class Isa:
    """It holds all that a simulator needs, so that it can go to a machine without these files."""

    folder: Path
    extensions: tuple[ExtensionDescription, ...]
    instructions: tuple[Instruction, ...]
    headers: dict[str, Header]  # by the name that builds give them

    @property
    def vendor(self) -> str:
        """That of the built-in instructions, whose names serve for every other vendor's too."""
        return self.instructions[0].vendor

    @property
    def vendors(self) -> list[str]:
        return list(dict.fromkeys(instruction.vendor for instruction in self.instructions))

    def semantics_of(self, instruction: Instruction) -> Header:
        return self.headers.get(f"{instruction.extension.name}.hpp", self.headers[SEMANTICS])

    def namespace_of(self, instruction: Instruction) -> str:
        """Its vendor's, if its header opens that one, and otherwise the built-in one."""
        opens = re.search(
            rf"\bnamespace\s+{instruction.vendor}\s*{{", self.semantics_of(instruction).text
        )
        return instruction.vendor if opens else self.vendor

    def instruction(self, name: str) -> Instruction:
        """The vendor's prefix and the suffix may be left out, if that leaves no doubt."""
        wanted = f".{name.lower()}."
        found = [
            instruction
            for instruction in self.instructions
            if wanted in f".{instruction.mnemonic}."
        ]
        by_mnemonic = {
            instruction.mnemonic: instruction for instruction in found or self.instructions
        }
        return found[0] if len(found) == 1 else choose("instruction", name, by_mnemonic)

    @cached_property
    def _content(self) -> tuple[str, ...]:
        described = [*self.extensions, *(instruction.spec for instruction in self.instructions)]
        return *(description.model_dump_json() for description in described), *map(
            repr, self.headers.values()
        )

    def __hash__(self) -> int:
        return hash(self._content)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Isa) and self._content == other._content
