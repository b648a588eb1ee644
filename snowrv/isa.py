"""The instruction descriptions in isa-spec/, and the encodings that follow from them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from snowrv import paths
from snowrv.documents import Format1, Section, between, load
from snowrv.errors import BadInputError, unknown_name

OPCODES = {"custom-0": 0b0001011, "custom-1": 0b0101011, "custom-2": 0b1011011}

# The latency rule's count for each thing on an instruction's longest path.
STEPS = {"sbox": 1, "add": 1, "clmul": 2}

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


class Encoding(Section):
    funct6: Annotated[int, between(0, 63)]
    funct3: Annotated[int, between(0, 7)]


class Elements(Section):
    sew: Literal[8, 16, 32, 64]
    group: Annotated[int, between(1, 32, power_of_two=True)]


Words = Annotated[str, Field(pattern=r"^[0-9a-fA-F]+( +[0-9a-fA-F]+)*$")]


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
    encoding: Encoding
    elements: Elements
    maskable: bool = False
    sources: Annotated[dict[Register, str], Field(min_length=1)]
    immediates: Annotated[list[str], Field(max_length=3)] = Field(default_factory=list)
    result: str
    longest_path: list[Literal["sbox", "add", "clmul"]]
    description: str
    example: Example

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if self.maskable and self.elements.group > 1:
            raise ValueError("an element-group instruction cannot be maskable")
        if self.elements.group > 1 and self.elements.sew * self.elements.group not in (128, 256):
            raise ValueError("an element group must be 128 or 256 bits wide")
        given = {name for name in ("vd", "vs2", "vs1") if getattr(self.example, name)}
        if given != set(self.sources) or set(self.example.immediates) != set(self.immediates):
            raise ValueError("the example must give exactly the sources and the immediates")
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
            Immediate(name, it.bits[1], it.bits[0] - it.bits[1] + 1, tuple(it.values))
            for name, it in described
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
        fixed |= self.spec.encoding.model_dump()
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


@dataclass(frozen=True, eq=False)
class Isa:
    folder: Path
    extensions: tuple[ExtensionDescription, ...]
    instructions: tuple[Instruction, ...]

    @property
    def semantics(self) -> Path:
        return self.folder / "semantics.hpp"

    @property
    def headers(self) -> list[Path]:
        return sorted(self.folder.glob("*.hpp"))


def _load_instructions(folder: Path, extension: ExtensionDescription) -> Iterator[Instruction]:
    listed = [folder / f"{name}.yaml" for name in extension.instructions]
    for stray in sorted(set(folder.glob("*.yaml")) - {*listed, folder / "extension.yaml"}):
        raise BadInputError(f"{stray}: add '{stray.stem}' to the instructions in extension.yaml")
    for path in listed:
        instruction = Instruction(load(InstructionDescription, path, "YAML"), extension, path)
        for name in instruction.spec.immediates:
            if name not in extension.immediates:
                raise BadInputError(
                    f"{path}: {unknown_name('immediate', name, extension.immediates)}"
                )
        taken = instruction.match
        for immediate in instruction.immediates:
            if taken & immediate.mask:
                raise BadInputError(
                    f"{path}: the bits of '{immediate.name}' must be zero in funct6, "
                    "and belong to no other immediate"
                )
            taken |= immediate.mask
        yield instruction


def _refuse_clashes(instructions: tuple[Instruction, ...]) -> None:
    for a, b in combinations(instructions, 2):
        both = f"{a.mnemonic} ({a.path}) and {b.mnemonic} ({b.path})"
        if a.function == b.function:
            raise BadInputError(f"{both} have the same name; rename one")
        if (a.match ^ b.match) & a.mask & b.mask == 0:
            raise BadInputError(
                f"{both} overlap: {a.match | b.match:#010x} encodes both; "
                "give one another funct6 or funct3"
            )


@cache
def load_isa(folder: Path = paths.ISA_SPEC) -> Isa:
    files = sorted(folder.glob("*/extension.yaml"))
    extensions = tuple(load(ExtensionDescription, file, "YAML") for file in files)
    instructions = tuple(
        instruction
        for file, extension in zip(files, extensions, strict=True)
        for instruction in _load_instructions(file.parent, extension)
    )
    _refuse_clashes(instructions)
    return Isa(folder, extensions, instructions)
