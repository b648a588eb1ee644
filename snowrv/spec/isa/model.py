"""The custom instructions, and the operands and encodings that follow from their descriptions."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from snowrv.errors import choose
from snowrv.spec.isa.descriptions import (
    STEPS,
    Example,
    ExtensionDescription,
    ImmediateDescription,
    InstructionDescription,
)
from snowrv.spec.isa.fields import (
    FIELDS,
    OPCODES,
    REGISTERS,
    SCALAR_FIELDS,
    SIZED_IMMEDIATE,
    VECTOR_FIELDS,
    Bits,
    Immediate,
    Register,
)
from snowrv.support.digests import without_comments
from snowrv.support.locations import place

SEMANTICS = "semantics.hpp"

_SCALAR_WIDTH = 32  # unless a description states another


def function_name(mnemonic: str) -> str:
    """In the semantics header: the mnemonic without the vendor's prefix."""
    return mnemonic.partition(".")[2].replace(".", "_")


@dataclass(frozen=True, eq=False)
class Instruction:
    spec: InstructionDescription
    extension: ExtensionDescription
    folder: Path  # its extension's
    path: Path | None  # of its description, if it has more than a function
    defined_at: str  # the function's file and line

    def place(self, *keys: str) -> str:
        return place(self.path, *keys) if self.path else self.defined_at

    @property
    def mnemonic(self) -> str:
        return self.spec.mnemonic

    @property
    def vendor(self) -> str:
        return self.mnemonic.partition(".")[0]

    @property
    def function(self) -> str:
        return function_name(self.mnemonic)

    @property
    def example(self) -> Example:
        assert self.spec.example, "build.logic works out those that descriptions leave out"
        return self.spec.example

    @property
    def is_vector(self) -> bool:
        return bool(self.spec.elements) or any(each.kind != "scalar" for each in self.sources)

    @property
    def element_bits(self) -> int:
        """SEW, or the width of a scalar instruction's operands."""
        return self.spec.elements.sew if self.spec.elements else self.spec.width or _SCALAR_WIDTH

    @property
    def group_size(self) -> int:
        return self.spec.elements.group if self.spec.elements else 1

    @property
    def group_bits(self) -> int:
        return self.element_bits * self.group_size

    def bits_of(self, source: Register) -> int:
        """What its function gets of that source at once."""
        return self.element_bits if source.kind == "scalar" else self.group_bits

    @property
    def least_xlen(self) -> int:
        return _SCALAR_WIDTH if self.is_vector else self.element_bits

    @property
    def steps(self) -> int:
        parts = self.spec.longest_path or ()
        return sum(STEPS[part] if isinstance(part, str) else part for part in parts)

    @property
    def longest_path(self) -> str:
        parts = (
            part if isinstance(part, str) else f"{part} of other logic"
            for part in self.spec.longest_path or ()
            if part
        )
        return ", then ".join(parts) or "XORs and wiring only"

    @property
    def fields(self) -> dict[str, Bits]:
        return VECTOR_FIELDS if self.is_vector else SCALAR_FIELDS

    @property
    def destination(self) -> Register:
        return REGISTERS["vd" if self.is_vector else "rd"]

    @cached_property
    def sources(self) -> list[Register]:
        return [register for name, register in REGISTERS.items() if name in self.spec.sources]

    @property
    def reads_destination(self) -> bool:
        return self.destination in self.sources

    @property
    def registers(self) -> list[Register]:
        """The register operands in assembly order."""
        return list(dict.fromkeys([self.destination, *self.sources]))

    @cached_property
    def immediates(self) -> list[Immediate]:
        """One that is not declared, but that its name sizes, gets the lowest free bits."""
        names, declared = self.spec.immediates, self.extension.usable_immediates
        found = {name: declared[name].named(name) for name in names if name in declared}
        fixed = [*self.registers, *([FIELDS["vm"]] if self.is_vector else [])]
        for name in names:
            if name not in found and (sized := SIZED_IMMEDIATE.fullmatch(name)):
                width, taken = int(sized[2]), [*fixed, *found.values()]
                places = [Bits(name, low, width) for low in range(FIELDS["rs1"].low, 33 - width)]
                free = (each for each in places if not any(each.mask & bits.mask for bits in taken))
                low = next(free, places[-1]).low
                stated = ImmediateDescription(bits=[low + width - 1, low], signed=sized[1] == "s")
                found[name] = stated.named(name)
        return [found[name] for name in names]

    @property
    def operands(self) -> list[Bits]:
        return [*self.registers, *self.immediates, *([FIELDS["vm"]] if self.spec.maskable else [])]

    @cached_property
    def mask(self) -> int:
        return 0xFFFFFFFF - sum(operand.mask for operand in self.operands)

    @cached_property
    def match(self) -> int:
        unmasked = self.is_vector and not self.spec.maskable
        fixed = {"opcode": OPCODES[self.extension.opcode], "vm": int(unmasked)}
        fixed |= self.spec.encoding.fixed if self.spec.encoding else {}
        return sum(FIELDS[name].holding(value) for name, value in fixed.items())

    def encode(self, operands: Mapping[str, int], masked: bool = False) -> int:
        """Registers and immediates that are not given are 0."""
        values = {"vm": int(not masked), **operands}
        return self.match | sum(bits.holding(values.get(bits.name, 0)) for bits in self.operands)

    def text(self, operands: Mapping[str, int], masked: bool = False) -> str:
        """The assembly for what `encode` encodes."""
        words = [each.text(operands.get(each.name, 0)) for each in self.registers]
        words += [str(operands.get(bits.name, 0)) for bits in self.immediates]
        return f"{self.mnemonic} {', '.join(words)}{', v0.t' if masked else ''}"


@dataclass(frozen=True)
class Header:
    path: Path
    text: str  # with all that it includes from beside it, and #line marks that name those files

    @property
    def content(self) -> str:
        """It is the same wherever the files lie."""
        return re.sub(r"(?m)^#line .*\n", "", self.text)

    @cached_property
    def code(self) -> str:
        return without_comments(self.content, SEMANTICS)


@dataclass(frozen=True, eq=False)
class Isa:
    """It holds all that a simulator needs, so that it can go to a machine without these files."""

    folder: Path
    extensions: tuple[ExtensionDescription, ...]
    instructions: tuple[Instruction, ...]
    headers: dict[str, Header]  # by the name that builds give them

    @property
    def vendor(self) -> str:
        """That of the built-in instructions."""
        return self.instructions[0].vendor

    @property
    def vendors(self) -> list[str]:
        return list(dict.fromkeys(instruction.vendor for instruction in self.instructions))

    def members(self, extension: ExtensionDescription) -> list[Instruction]:
        return [member for member in self.instructions if member.extension is extension]

    def needs_vectors(self, extension: ExtensionDescription) -> bool:
        """One that has a scalar instruction serves a core without them too."""
        return all(member.is_vector for member in self.members(extension))

    def semantics_of(self, instruction: Instruction) -> Header:
        return self.headers.get(f"{instruction.extension.name}.hpp", self.headers[SEMANTICS])

    def instruction(self, name: str) -> Instruction:
        """The vendor's prefix and the suffix may be left out, if that leaves no doubt."""
        wanted = f".{name.lower()}."
        found = [each for each in self.instructions if wanted in f".{each.mnemonic}."]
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
