"""Finds the instructions that clash or have no encoding, and a free encoding for each."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, product

from snowrv.spec.isa.consistency import suits
from snowrv.spec.isa.descriptions import Encoding
from snowrv.spec.isa.fields import FIELDS
from snowrv.spec.isa.model import Instruction
from snowrv.support.locations import place


def _overlap(a: Instruction, b: Instruction) -> bool:
    return (a.match ^ b.match) & a.mask & b.mask == 0


def _candidates(instruction: Instruction) -> Iterator[Encoding]:
    """RVV's own funct3 for the form comes first."""
    has_operand_1 = any(bits.mask & FIELDS["vs1"].mask for bits in instruction.immediates)
    order = [3, 2, 6, 0, 1, 4, 5, 7] if has_operand_1 else [2, 6, 0, 1, 3, 4, 5, 7]
    upper = FIELDS["funct6" if instruction.is_vector else "funct7"]
    for funct3, value in product(order, range(1 << upper.width)):
        if suits(instruction, funct3) and not upper.holding(value) & ~instruction.mask:
            is_i_form = not instruction.is_vector and not upper.mask & instruction.mask
            yield Encoding.model_validate(
                {upper.name: None if is_i_form else value, "funct3": funct3}
            )


def _reserve(instruction: Instruction, taken: list[Instruction]) -> str:
    """Adds a free encoding to those that are taken, so that no two get the same advice."""
    for encoding in _candidates(instruction):
        spec = instruction.spec.model_copy(update={"encoding": encoding})
        trial = replace(instruction, spec=spec)
        if not any(_overlap(trial, other) for other in taken):
            taken.append(trial)
            return f"this one is free: encoding: {encoding}"
    return "its opcode is full, so choose another"


def clashes(instructions: Sequence[Instruction]) -> Iterator[str]:
    encoded = [instruction for instruction in instructions if instruction.spec.encoding]
    taken, moved = list(encoded), set[Instruction]()
    for a, b in combinations(instructions, 2):
        both = f"{b.mnemonic} and {a.mnemonic} ({a.path})"
        if a.function == b.function:
            yield f"{place(b.path, 'mnemonic')}: {both} have the same name; rename one"
        elif a.spec.encoding and b.spec.encoding and not moved & {a, b} and _overlap(a, b):
            moved.add(b)
            yield (
                f"{place(b.path, 'encoding')}: {both} overlap: {a.match | b.match:#010x} encodes "
                f"both; {_reserve(b, taken)}"
            )
    for instruction in instructions:
        if not instruction.spec.encoding:
            advice = _reserve(instruction, taken)
            yield f"{place(instruction.path, 'mnemonic')}: it has no encoding; {advice}"
