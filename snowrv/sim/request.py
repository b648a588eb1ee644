"""What the cycle model's runner is told. spike-ext/runner/request.hpp reads it."""

import json
import re
from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import cache
from typing import Any

from snowrv.build.program import Program
from snowrv.build.spike import sources_stamp
from snowrv.sim.abi import argument_words, float_words, size_of
from snowrv.sim.core_request import core_request
from snowrv.sim.decoding import Pattern, decode_table
from snowrv.sim.job import Image, program_memory
from snowrv.spec.core import CoreSettings
from snowrv.spec.isa.loading import built_in_isa
from snowrv.spec.isa.model import Isa
from snowrv.spec.operands import Operands, Register
from snowrv.spec.timing import constant_time_instructions
from snowrv.support.digests import stamp
from snowrv.workloads.calls import Buffer, Call, Memory

# The instruction limit counts a call as this many bytes, and each buffer as this many more than
# it has, to allow for set-up.
_SETUP_BYTES, _BUFFER_BYTES = 10_000, 500
_RATIFIED_GROUPS = {r"zvk[gns]\w*": 4, "zvks[cgh]?": 8}  # elements, by the extension's name


@cache
def _decode_table(isa: Isa, xlen: int) -> dict[str, Any]:
    """Each distinct register and form is sent once, and is named by its index."""
    registers: dict[Register, int] = {}
    forms: dict[tuple[str, Operands, bool], int] = {}
    safe = constant_time_instructions() | {custom.mnemonic for custom in isa.instructions}

    def indices(operands: Sequence[Register]) -> list[int]:
        return [registers.setdefault(register, len(registers)) for register in operands]

    def form(row: Pattern) -> int:
        key = row.timing_class, row.operands, row.mnemonic not in safe
        return forms.setdefault(key, len(forms))

    patterns = [[row.match, row.mask, form(row)] for row in decode_table(isa, xlen)]
    described = [
        asdict(operands)
        | {"timing_class": name, "memory": operands.memory and operands.memory._asdict()}
        | {"results": indices(operands.results), "sources": indices(operands.sources)}
        | {"may_leak": may_leak}
        for name, operands, may_leak in forms
    ]
    fields = [register._asdict() for register in registers]
    return {"patterns": patterns, "forms": described, "registers": fields}


def timing_stamp(core: CoreSettings) -> str:
    """Of all that decides the cycles of standard instructions on that core."""
    isa = replace(built_in_isa(), extensions=(), instructions=())
    told = [core_request(core, isa), _decode_table(isa, core.xlen)]
    return stamp([sources_stamp("model", "runner"), json.dumps(told, sort_keys=True)])


def _largest_element_group(program: Program) -> int:
    """An implementation that has element groups never gives a vl that would split one."""
    ratified = [
        size
        for pattern, size in _RATIFIED_GROUPS.items()
        if any(re.fullmatch(pattern, name) for name in program.extensions)
    ]
    custom = [
        instruction.group_size
        for instruction in program.isa.instructions
        if instruction.extension.name.lower() in program.extensions
    ]
    return max([1, *ratified, *custom])


def _region(addresses: range, writable: bool = False, blank: bool = False) -> dict[str, int]:
    return {"start": addresses.start, "bytes": len(addresses), "writable": writable, "blank": blank}


def _call(call: Call, program: Program, image: Image, instructions_per_byte: int) -> dict[str, Any]:
    def size(memory: Memory) -> int:
        return size_of(memory, program.xlen)

    def region(memory: Memory) -> dict[str, int]:
        addresses = range(image.addresses[memory], image.addresses[memory] + size(memory))
        if not isinstance(memory, Buffer):
            return _region(addresses)
        return _region(addresses, memory.writable or memory in call.overwrites, memory.blank)

    patterns = decode_table(program.isa, program.xlen) if call.sampled else []
    memories = sorted(set(call.memory()), key=image.addresses.__getitem__)
    budget_bytes = _SETUP_BYTES + sum(_BUFFER_BYTES + size(memory) for memory in memories)
    return {
        "buffers": list(map(region, memories)),
        "arguments": len(argument_words(call, image.addresses, program.xlen)),
        "float_arguments": len(float_words(call, program.xlen)),
        "instruction_limit": call.invocation.limit
        if call.invocation
        else instructions_per_byte * budget_bytes,
        "vl_multiple": _largest_element_group(program) if call.shortest_vl else None,
        "profiled": call.profiled,
        "stalls_profiled": call.stalls_profiled,
        "watched": call.watched,
        "traced": call.traced and asdict(call.traced),
        "sampled": [index for index, row in enumerate(patterns) if row.mnemonic in call.sampled],
    }


def _harness(program: Program) -> dict[str, Any]:
    symbols = program.symbols
    return {
        "constants": _region(program.constants),
        "stack": _region(range(symbols["harness_stack"], symbols["harness_stack_end"]), True),
        "harness": {name: symbols[f"harness_{name}"] for name in ("call", "resume")},
        "unmapped": _region(range(0)),
    }


def _whole_program(program: Program) -> dict[str, Any]:
    return {
        **dict.fromkeys(["constants", "stack"], _region(range(0))),
        "harness": {"call": 0, "resume": 0},
        "unmapped": _region(program_memory(program).guard),
    }


def model_request(
    program: Program,
    core: CoreSettings,
    calls: Sequence[Call],
    image: Image,
    instructions_per_byte: int,
) -> dict[str, Any]:
    return {
        "memory_base": program.lowest_page,
        "entry": program.entry,
        "text": _region(program.text),
        "is_program": program.is_whole,
        **(_whole_program(program) if program.is_whole else _harness(program)),
        "core": core_request(core, program.isa),
        "decode_table": _decode_table(program.isa, core.xlen),
        "calls": [_call(call, program, image, instructions_per_byte) for call in calls],
    }
