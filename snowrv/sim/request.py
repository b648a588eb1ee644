"""What the cycle model's runner is told. spike-ext/runner/request.hpp reads it."""

import re
from collections.abc import Sequence
from dataclasses import asdict
from functools import cache
from typing import Any

from snowrv.build.program import Program
from snowrv.sim.decoding import decode_table
from snowrv.sim.job import Image
from snowrv.spec.core import Cache, CoreSettings, Minor
from snowrv.spec.isa import Isa
from snowrv.spec.operands import Operands, Register
from snowrv.spec.timing import Units
from snowrv.workloads.calls import Buffer, Call, Memory

# The instruction limit counts a call as this many bytes, and each buffer as this many more than
# it has, to allow for set-up.
_SETUP_BYTES, _BUFFER_BYTES = 10_000, 500
_RATIFIED_GROUPS = {r"zvk[gns]\w*": 4, "zvks[cgh]?": 8}  # elements, by the extension's name


def _shape(cache: Cache | None) -> dict[str, int] | None:
    return {**dict(cache), "sets": cache.sets} if cache else None


def _core(core: CoreSettings, isa: Isa) -> dict[str, Any]:
    kinds = list(Units.model_fields)
    return {
        "issue_width": core.issue_width,
        "dlen": core.vector.datapath,
        "units": [getattr(core.units, kind) for kind in kinds],
        "classes": {
            name: {"unit": kinds.index(unit), "latency": latency}
            for name, (unit, latency) in core.class_timings(isa).items()
        },
        "minor": dict(core.minor or Minor()),
        "predictor": dict(core.predictor) if core.predictor else None,
        "l1i": _shape(core.l1i),
        "l1d": _shape(core.l1d),
        "crossing_cycles": core.l1d.crossing_cycles if core.l1d else 0,
    }


@cache
def _decode_table(isa: Isa) -> dict[str, Any]:
    """Each distinct register and form is sent once, and is named by its index."""
    registers: dict[Register, int] = {}
    forms: dict[tuple[str, Operands], int] = {}

    def indices(operands: Sequence[Register]) -> list[int]:
        return [registers.setdefault(register, len(registers)) for register in operands]

    patterns = [
        [row.match, row.mask, forms.setdefault((row.timing_class, row.operands), len(forms))]
        for row in decode_table(isa)
    ]
    described = [
        asdict(operands)
        | {"timing_class": name, "memory": operands.memory and operands.memory._asdict()}
        | {"results": indices(operands.results), "sources": indices(operands.sources)}
        for name, operands in forms
    ]
    fields = [register._asdict() for register in registers]
    return {"patterns": patterns, "forms": described, "registers": fields}


def _largest_element_group(program: Program) -> int:
    """An implementation that has element groups never gives a vl that would split one."""
    ratified = [
        size
        for pattern, size in _RATIFIED_GROUPS.items()
        if any(re.fullmatch(pattern, name) for name in program.extensions)
    ]
    custom = [
        instruction.spec.elements.group
        for instruction in program.isa.instructions
        if instruction.extension.name.lower() in program.extensions
    ]
    return max([1, *ratified, *custom])


def _region(addresses: range, writable: bool = False, blank: bool = False) -> dict[str, int]:
    return {"start": addresses.start, "bytes": len(addresses), "writable": writable, "blank": blank}


def _call(call: Call, program: Program, image: Image, instructions_per_byte: int) -> dict[str, Any]:
    def region(memory: Memory) -> dict[str, int]:
        addresses = range(image.addresses[memory], image.addresses[memory] + len(memory))
        if not isinstance(memory, Buffer):
            return _region(addresses)
        return _region(addresses, memory.writable or memory is call.overwrites, memory.blank)

    memories = sorted(set(call.memory()), key=image.addresses.__getitem__)
    budget_bytes = _SETUP_BYTES + sum(_BUFFER_BYTES + len(memory) for memory in memories)
    return {
        "buffers": list(map(region, memories)),
        "arguments": len(call.arguments),
        "instruction_limit": instructions_per_byte * budget_bytes,
        "vl_multiple": _largest_element_group(program) if call.shortest_vl else None,
        "profiled": call.profiled,
        "traced": call.traced and asdict(call.traced),
    }


def model_request(
    program: Program,
    core: CoreSettings,
    calls: Sequence[Call],
    image: Image,
    instructions_per_byte: int,
) -> dict[str, Any]:
    symbols, base = program.symbols, program.text.start
    return {
        "memory_base": base,
        "text": _region(program.text),
        "constants": _region(program.constants),
        "stack": _region(range(symbols["harness_stack"], symbols["harness_stack_end"]), True),
        "harness": {
            "start": base,
            **{name: symbols[f"harness_{name}"] for name in ("call", "resume", "trap")},
        },
        "core": _core(core, program.isa),
        "decode_table": _decode_table(program.isa),
        "calls": [_call(call, program, image, instructions_per_byte) for call in calls],
    }
