"""The custom instructions, and the operands and encodings that follow from their descriptions."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from snowrv.errors import choose
from snowrv.spec.isa.descriptions import (
    STEPS,
    Example,
    ExtensionDescription,
    InstructionDescription,
)
from snowrv.spec.isa.fields import (
    FIELDS,
    OPCODES,
    REGISTER_FIELDS,
    SCALAR_FIELDS,
    VECTOR_FIELDS,
    Bits,
)
from snowrv.spec.isa.operands import Operand, Place, Signature
from snowrv.spec.isa.state import RESTORE, SAVE
from snowrv.support.digests import without_comments
from snowrv.support.locations import place

SEMANTICS = "semantics.hpp"


def function_name(mnemonic: str) -> str:
    """In the semantics header: the mnemonic without the vendor's prefix."""
    return mnemonic.partition(".")[2].replace(".", "_")


@dataclass(frozen=True, eq=False)
class Instruction:
    """One that has several SEWs shows its operands at the widest."""

    spec: InstructionDescription
    extension: ExtensionDescription
    folder: Path  # its extension's
    path: Path | None  # of its description, if it has more than a function
    defined_at: str  # the function's file and line
    signatures: tuple[Signature, ...]  # from the narrowest SEW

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

    @cached_property
    def at_each_sew(self) -> list["Instruction"]:
        return [replace(self, signatures=(each,)) for each in self.signatures]

    @property
    def parameters(self) -> tuple[Operand, ...]:
        return self.signatures[-1].parameters

    @cached_property
    def operands(self) -> list[Operand]:
        return [*dict.fromkeys(filter(None, [self.signatures[-1].returned, *self.parameters]))]

    def in_place(self, *places: Place) -> list[Operand]:
        return [each for each in self.operands if each.place in places]

    @cached_property
    def sources(self) -> list[Operand]:
        """All that it reads, but for its immediates."""
        return [each for each in self.parameters if each.is_read and each.place != "immediate"]

    @cached_property
    def results(self) -> list[Operand]:
        return [each for each in self.operands if each.is_written]

    @cached_property
    def registers(self) -> list[Operand]:
        """In assembly order."""
        named = (each for each in self.operands if each.is_register)
        return sorted(named, key=lambda each: [*REGISTER_FIELDS].index(each.name))

    @cached_property
    def immediates(self) -> list[Operand]:
        return self.in_place("immediate")

    @cached_property
    def access(self) -> Operand | None:
        """What it loads or stores."""
        return next(iter(self.in_place("memory")), None)

    @property
    def base(self) -> Operand | None:
        """The rs1 of an access."""
        return next((each for each in self.registers if self.access and each.name == "rs1"), None)

    @property
    def address(self) -> Operand | None:
        return next(iter(self.in_place("address")), self.base)

    @property
    def writes_state(self) -> bool:
        return any(each.is_written for each in self.in_place("state"))

    def moves(self, state: Operand) -> bool:
        """Whether it is one of the two that save and restore that register."""
        return self.function in (f"{SAVE}_{state.name}", f"{RESTORE}_{state.name}")

    @cached_property
    def is_vector(self) -> bool:
        return any(each.is_vector for each in self.operands)

    @cached_property
    def element_bits(self) -> int:
        """SEW, or the width of a scalar instruction's widest register."""
        widths = [each.layout.element_bits for each in self.registers]
        return min(widths) if self.is_vector else max(widths, default=32)

    @cached_property
    def group_size(self) -> int:
        return next((each.layout.elements for each in self.registers if each.is_vector), 1)

    @property
    def group_bits(self) -> int:
        """Of its widest operand."""
        vectors = (each.bits for each in self.registers if each.is_vector)
        return max(vectors, default=self.element_bits)

    def scale_of(self, vector: Operand) -> int:
        """The logarithm of how many times wider than SEW its elements are."""
        return (vector.layout.element_bits // self.element_bits).bit_length() - 1

    @cached_property
    def xlens(self) -> list[int]:
        """A 64-bit register needs RV64, and an address of a fixed width needs that XLEN."""
        integers = [] if self.is_vector else self.in_place("integer", "pair")
        least = max(
            (it.layout.element_bits for it in integers if it.layout.kind != "xlen"), default=0
        )
        fixed = self.address.bits if self.address and self.address.layout.kind != "xlen" else None
        return [xlen for xlen in (32, 64) if xlen >= least and fixed in (None, xlen)]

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
    def encoded(self) -> list[Bits]:
        """The fields that vary."""
        return [*self.registers, *self.immediates, *([FIELDS["vm"]] if self.spec.maskable else [])]

    @cached_property
    def mask(self) -> int:
        return 0xFFFFFFFF - sum(bits.mask for bits in self.encoded)

    @cached_property
    def match(self) -> int:
        unmasked = self.is_vector and not self.spec.maskable
        fixed = {"opcode": OPCODES[self.extension.opcode], "vm": int(unmasked)}
        fixed |= self.spec.encoding.fixed if self.spec.encoding else {}
        return sum(FIELDS[name].holding(value) for name, value in fixed.items())

    def encode(self, operands: Mapping[str, int], masked: bool = False) -> int:
        """Registers and immediates that are not given are 0."""
        values = {"vm": int(not masked), **operands}
        return self.match | sum(bits.holding(values.get(bits.name, 0)) for bits in self.encoded)

    def text(self, operands: Mapping[str, int], masked: bool = False) -> str:
        """The assembly for what `encode` encodes."""
        words = [each.text(operands.get(each.name, 0)) for each in self.registers + self.immediates]
        return f"{self.mnemonic} {', '.join([*words, *(['v0.t'] if masked else [])])}".rstrip()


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

    def movers(self, state: Operand) -> list[Instruction]:
        """The instruction that saves that register, and the one that restores it."""
        return [each for each in self.instructions if each.moves(state)]

    def with_movers(self, mnemonics: Collection[str]) -> set[str]:
        """A core that has state must be able to save it, whether or not a program does."""
        used = (each for each in self.instructions if each.mnemonic in mnemonics)
        state = [operand for each in used for operand in each.in_place("state")]
        return {*mnemonics, *(mover.mnemonic for each in state for mover in self.movers(each))}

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

    def named(self, names: Collection[str]) -> list[Instruction]:
        """The instructions that have those mnemonics, or whose extensions have those names."""
        known = {each.name.lower(): self.members(each) for each in self.extensions}
        known |= {each.mnemonic: [each] for each in self.instructions if "." in "".join(names)}
        found = {it for name in names for it in choose("extension", name.lower(), known)}
        return [each for each in self.instructions if each in found]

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
