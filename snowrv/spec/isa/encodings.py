"""Finds the instructions that clash, and gives an encoding to each that states none."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, product
from pathlib import Path

from pydantic import Field

from snowrv.spec.isa.consistency import suits
from snowrv.spec.isa.descriptions import Encoding
from snowrv.spec.isa.fields import FIELDS
from snowrv.spec.isa.model import Instruction
from snowrv.support.documents import Format1, Section, load
from snowrv.support.files import write_whole
from snowrv.support.locations import place

RECORD = "encodings.toml"  # beside extension.yaml

_FULL = "its opcode is full, so give the extension another"
_LINE = "{0} = {{ match = {1.match:#010x}, mask = {1.mask:#010x} }}\n"
_HEADING = (
    "# snowrv gave these instructions their encodings. Keep this file, so that they never move.\n"
    "format = 1\n\n[encodings]\n"
)


class _Given(Section):
    match: int
    mask: int


class _Record(Section):
    format: Format1
    encodings: dict[str, _Given] = Field(default_factory=dict)


def _overlap(a: Instruction | _Given, b: Instruction | _Given) -> bool:
    return (a.match ^ b.match) & a.mask & b.mask == 0


def _forms(instruction: Instruction) -> Iterator[Instruction]:
    """With each encoding that its operands allow. RVV's own funct3 for the form comes first."""
    has_operand_1 = any(bits.mask & FIELDS["vs1"].mask for bits in instruction.immediates)
    order = [3, 2, 6, 0, 1, 4, 5, 7] if has_operand_1 else [2, 6, 0, 1, 3, 4, 5, 7]
    upper = FIELDS["funct6" if instruction.is_vector else "funct7"]
    is_i_form = not instruction.is_vector and not upper.mask & instruction.mask
    for funct3, value in product(order, range(1 << upper.width)):
        if suits(instruction, funct3) and not upper.holding(value) & ~instruction.mask:
            fields = {upper.name: None if is_i_form else value, "funct3": funct3}
            spec = instruction.spec.model_copy(update={"encoding": Encoding.model_validate(fields)})
            yield replace(instruction, spec=spec)


def _claim(taken: Instruction | _Given) -> _Given:
    """A vector instruction's masked form is its own even if that is reserved."""
    is_vector = isinstance(taken, Instruction) and taken.is_vector
    return _Given(match=taken.match, mask=taken.mask & ~(FIELDS["vm"].mask if is_vector else 0))


def _free(instruction: Instruction, taken: Sequence[Instruction | _Given]) -> Instruction | None:
    claims = [*map(_claim, taken)]
    forms = ((each, _claim(each)) for each in _forms(instruction))
    free = (each for each, own in forms if not any(_overlap(own, other) for other in claims))
    return next(free, None)


class Encodings:
    """A recorded encoding stays taken when its instruction is removed."""

    def __init__(self, folders: Sequence[Path]) -> None:
        files = [folder / RECORD for folder in folders]
        self._before = {
            file: load(_Record, file, "TOML").encodings for file in files if file.exists()
        }
        self._records = {file: dict(self._before.get(file, {})) for file in files}
        self.problems: list[str] = []

    def _record_of(self, instruction: Instruction) -> Path:
        return instruction.folder / RECORD

    def _as_recorded(self, instruction: Instruction) -> Instruction:
        given = self._before.get(self._record_of(instruction), {}).get(instruction.mnemonic)
        if instruction.spec.encoding or not given:
            return instruction
        if same := next((each for each in _forms(instruction) if each.match == given.match), None):
            return same
        self._no_longer_fits(instruction, "its opcode or its operands have changed")
        return instruction

    def _no_longer_fits(self, instruction: Instruction, why: str) -> None:
        where = place(self._record_of(instruction), "encodings", instruction.mnemonic)
        self.problems.append(
            f"{where}: {instruction.mnemonic} cannot keep its encoding, since {why}. Delete this "
            "line to give it a new one, which programs that are already built will not have"
        )

    def given_to(self, stated: Sequence[Instruction]) -> list[Instruction]:
        instructions = [*map(self._as_recorded, stated)]
        taken: list[Instruction | _Given] = [each for each in instructions if each.spec.encoding]
        taken += (given for record in self._before.values() for given in record.values())
        recorded = {
            after for before, after in zip(stated, instructions, strict=True) if after is not before
        }
        moved = set[Instruction]()
        for a, b in combinations(instructions, 2):
            both = f"{b.mnemonic} and {a.mnemonic} ({a.path or a.defined_at})"
            if a.function == b.function:
                self.problems.append(
                    f"{b.place('mnemonic')}: {both} have the same name; rename one"
                )
            elif a.spec.encoding and b.spec.encoding and not moved & {a, b} and _overlap(a, b):
                moved.add(b)
                if b in recorded:
                    self._no_longer_fits(b, f"it now overlaps {a.mnemonic}")
                    continue
                taken += filter(None, [free := _free(b, taken)])
                advice = f"this one is free: encoding: {free.spec.encoding}" if free else _FULL
                self.problems.append(
                    f"{b.place('encoding')}: {both} overlap: {a.match | b.match:#010x} encodes "
                    f"both; {advice}"
                )
        for index, each in enumerate(instructions):
            if not each.spec.encoding and (free := _free(each, taken)):
                taken.append(free)
                instructions[index] = free
            elif not each.spec.encoding:
                self.problems.append(f"{each.place('mnemonic')}: {_FULL}")
            if not stated[index].spec.encoding:
                given = _Given(match=instructions[index].match, mask=instructions[index].mask)
                self._records[self._record_of(each)][each.mnemonic] = given
        return instructions

    def save(self) -> None:
        for file, record in self._records.items():
            if record != self._before.get(file, {}):
                lines = (_LINE.format(json.dumps(name), each) for name, each in record.items())
                write_whole(file, _HEADING + "".join(lines))
