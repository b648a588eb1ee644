"""An instruction's function as isa-spec/apply.hpp calls it, and its unit's ports."""

from collections.abc import Iterator
from dataclasses import dataclass

from snowrv.spec.isa.model import Instruction
from snowrv.spec.isa.operands import Operand

SEW_PORT = "sew"  # of a unit that has several: which of them, from 0 for the narrowest

_NOWHERE = "snowrv::kNowhere"


@dataclass(frozen=True)
class Port:
    name: str
    bits: int
    numbers: range = range(0)  # an immediate's legal values


def inputs_of(instruction: Instruction) -> list[Operand]:
    return [each for each in instruction.parameters if each.is_read]


def ports_of(instruction: Instruction) -> tuple[Port, ...]:
    ports = [Port(each.port, each.bits, each.numbers) for each in inputs_of(instruction)]
    if (count := len(instruction.signatures)) > 1:
        ports.append(Port(SEW_PORT, (count - 1).bit_length(), range(count)))
    return (*ports,)


def result_bits(instruction: Instruction) -> dict[Operand, range]:
    """Where each result lies in the unit's one output."""
    places, start = {}, 0
    for each in instruction.results:
        places[each] = range(start, start := start + each.bits)
    return places


def _parameters(instruction: Instruction) -> Iterator[str]:
    inputs, results = inputs_of(instruction), result_bits(instruction)
    for each in instruction.parameters:
        bits = 0 if each.place == "immediate" else each.bits
        place = inputs.index(each) if each.is_read else _NOWHERE
        offset = results[each].start // 8 if each.is_written and not each.is_returned else _NOWHERE
        yield f"snowrv::Parameter{{{bits}, {place}, {offset}}}"


def _in_lanes(instruction: Instruction, groups: int) -> str:
    strides = (each.bits // 8 if each.is_vector else 0 for each in inputs_of(instruction))
    arguments = [call_of(instruction), groups, instruction.results[0].bits // 8, *strides]
    return f"snowrv::in_lanes<{', '.join(map(str, arguments))}>"


def call_of(instruction: Instruction) -> str:
    """The C++ for a function of its unit's ports."""
    signature, *others = instruction.signatures
    if others:
        every = instruction.at_each_sew
        lanes = (_in_lanes(each, instruction.element_bits // each.element_bits) for each in every)
        return f"snowrv::by_sew<{len(inputs_of(instruction))}, {', '.join(lanes)}>"
    function = f"::{instruction.vendor}::{instruction.function}"
    function += f"<{signature.argument}>" if signature.argument else ""
    returned = signature.returned.bits if signature.returned else 0
    return f"snowrv::Call<{', '.join([function, str(returned), *_parameters(instruction)])}>::apply"
