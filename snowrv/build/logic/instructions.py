"""The logic of custom instructions' functions, and what that adds to their descriptions."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from snowrv.build.logic.translate import Logic, Port, Request, translate
from snowrv.errors import BadInputError
from snowrv.spec.isa.descriptions import Example
from snowrv.spec.isa.model import Instruction, Isa
from snowrv.support.progress import note

ONE_STAGE = 1.05  # times the time for its logic, for an estimate that one stage is likely to meet


def ports_of(instruction: Instruction) -> tuple[Port, ...]:
    sources = (Port(each.name, instruction.bits_of(each)) for each in instruction.sources)
    return *sources, *(Port(bits.name, bits.width, bits.numbers) for bits in instruction.immediates)


def _request(instruction: Instruction) -> Request:
    widths = [instruction.group_bits, len(instruction.immediates)]
    widths += map(instruction.bits_of, instruction.sources)
    function = f"::{instruction.vendor}::{instruction.function}"
    apply = f"snowrv::apply<{function}, {', '.join(map(str, widths))}>"
    return Request(instruction.function, apply, ports_of(instruction), instruction.group_bits)


def logic_of(isa: Isa, instructions: Sequence[Instruction]) -> dict[Instruction, Logic]:
    if not instructions:
        return {}
    headers = {name: header.text for name, header in isa.headers.items()}
    return dict(zip(instructions, translate(headers, [*map(_request, instructions)]), strict=True))


def _refusals(found: Mapping[Instruction, Logic]) -> Iterator[str]:
    """A compiler's messages are the same for all."""
    by_refusal = {
        logic.refusal: instruction for instruction, logic in found.items() if logic.refusal
    }
    for refusal, instruction in by_refusal.items():
        place, _, fault = refusal.partition(": ")
        is_ours = "error: " not in refusal
        yield f"{place}: {instruction.mnemonic} cannot be hardware: {fault}" if is_ours else refusal


def _untimed(isa: Isa) -> list[Instruction]:
    """Those whose latency can come only from their functions."""
    return [each for each in isa.instructions if each.spec.longest_path is None]


def refusals(isa: Isa) -> list[str]:
    return [*_refusals(logic_of(isa, _untimed(isa)))]


@cache
def warn_if_refused(isa: Isa, instruction: Instruction) -> None:
    """For one that runs all the same, since its description or its Verilog gives its latency."""
    for line in _refusals(logic_of(isa, [instruction])):
        note(f"warning: {line}")


def require_hardware(isa: Isa, instructions: Sequence[Instruction]) -> dict[Instruction, Logic]:
    """If one is refused, the error has every other that would be."""
    found = logic_of(isa, instructions)
    if lines := [*_refusals(found)]:
        raise BadInputError("\n".join(dict.fromkeys([*lines, *refusals(isa)])))
    return found


def _example(instruction: Instruction, logic: Logic) -> Example:
    bits, lanes = instruction.element_bits, instruction.group_size
    sources = {each.name: each for each in instruction.sources}

    def row(name: str) -> str:
        source = sources.get(name)
        is_shared = bool(instruction.is_vector and source and source.kind != "vector")
        count = 1 if source and source.kind == "scalar" else lanes
        cases = logic.examples[: 1 if is_shared or lanes > 1 else None]
        words = (
            case[name] >> bits * lane & (1 << bits) - 1 for case in cases for lane in range(count)
        )
        return " ".join(f"{word:0{bits // 4}x}" for word in words)

    if instruction.is_vector and any(each.kind != "vector" for each in instruction.sources):
        logic = logic.model_copy(update={"examples": logic.examples[:1]})
    return Example.model_validate(
        {name: row(name) for name in [*sources, "result"]}
        | {
            "immediates": {
                bits.name: logic.examples[0][bits.name] for bits in instruction.immediates
            }
        }
        | {"working": "snowrv worked this out from the function, on random operands."}
    )


def completed_instruction(isa: Isa, instruction: Instruction) -> Instruction:
    """With an example and a longest path, if need be from its function."""
    spec, added = instruction.spec, dict[str, Any]()
    if spec.example and spec.longest_path is not None:
        return instruction
    (logic,) = require_hardware(isa, [instruction]).values()
    if not spec.example:
        added["example"] = _example(instruction, logic)
    if spec.longest_path is None:
        added["longest_path"] = [math.ceil(logic.steps / ONE_STAGE)]
    return replace(instruction, spec=spec.model_copy(update=added))


def completed(isa: Isa) -> Isa:
    require_hardware(isa, _untimed(isa))  # all in one run of the compiler
    whole = (completed_instruction(isa, each) for each in isa.instructions)
    return replace(isa, instructions=tuple(whole))
