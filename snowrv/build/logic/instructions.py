"""The logic of custom instructions' functions, and what that adds to their descriptions."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from snowrv.build.logic.calls import call_of, ports_of, result_bits
from snowrv.build.logic.translate import Logic, Request, translate
from snowrv.errors import BadInputError
from snowrv.spec.isa.descriptions import Example
from snowrv.spec.isa.model import Instruction, Isa
from snowrv.spec.isa.operands import Operand
from snowrv.support.progress import note

ONE_STAGE = 1.05  # times the time for its logic, for an estimate that one stage is likely to meet


def _request(instruction: Instruction) -> Request:
    places = result_bits(instruction)
    early = (instruction.address, instruction.base)
    return Request(
        instruction.function,
        call_of(instruction),
        ports_of(instruction),
        sum(map(len, places.values())),
        tuple((each.name, bits) for each, bits in places.items() if each in early),
    )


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


def is_beside_access(isa: Isa, instruction: Instruction) -> bool:
    """Whether it is an access whose logic does nothing but move its base."""
    if not instruction.access:
        return False
    (logic,) = logic_of(isa, [instruction]).values()
    others = (bits for each, bits in result_bits(instruction).items() if each != instruction.base)
    is_wired = all((logic.computed >> bits.start) % (1 << len(bits)) == 0 for bits in others)
    return is_wired and not logic.refusal


def _example(instruction: Instruction, logic: Logic) -> Example:
    """A vector instruction's has one group, unless that is one element and nothing is shared."""
    is_lanewise = all(each.place == "vector" for each in instruction.sources)
    has_one_case = instruction.is_vector and (instruction.group_size > 1 or not is_lanewise)
    cases = logic.examples[: 1 if has_one_case else None]

    def row(operand: Operand, port: str, low: int = 0) -> str:
        bits, count, _ = operand.layout
        words = (case[port] >> low + bits * lane for case in cases for lane in range(count))
        return " ".join(f"{word % (1 << bits):0{bits // 4}x}" for word in words)

    places = result_bits(instruction).items()
    return Example.model_validate(
        {each.name: row(each, each.port) for each in instruction.sources}
        | {each.result_name: row(each, "result", bits.start) for each, bits in places}
        | {"immediates": {bits.name: cases[0][bits.name] for bits in instruction.immediates}}
        | {"working": "snowrv worked this out from the function, on random operands."}
    )


def completed_instruction(isa: Isa, instruction: Instruction) -> Instruction:
    """With an example and a longest path, if need be from its function."""
    spec, added = instruction.spec, dict[str, Any]()
    if spec.example and spec.longest_path is not None:
        return instruction
    (logic,) = require_hardware(isa, [instruction]).values()
    if not spec.example:
        widest = instruction.at_each_sew[-1]
        added["example"] = _example(widest, logic_of(isa, [widest])[widest])
    if spec.longest_path is None:
        added["longest_path"] = [math.ceil(logic.steps / ONE_STAGE)]
    return replace(instruction, spec=spec.model_copy(update=added))


def completed(isa: Isa) -> Isa:
    require_hardware(isa, _untimed(isa))  # all in one run of the compiler
    whole = (completed_instruction(isa, each) for each in isa.instructions)
    return replace(isa, instructions=tuple(whole))
