"""A core's units and latencies, as gem5's operation classes and functional units."""

from dataclasses import dataclass
from typing import Any

from bracex import expand

from snowrv.errors import BadInputError
from snowrv.sim.decoding import decode_table
from snowrv.spec.added import port_cycles
from snowrv.spec.core import CoreSettings
from snowrv.spec.isa.model import Isa
from snowrv.spec.timing import timing_classes

BEAT, ASSEMBLE, UPDATE = "vector.beat", "vector.assemble", "update"

# gem5's list of operation classes is fixed. Ours borrow these, one for each unit and latency.
_SPARE_OP_CLASSES = expand(
    "Simd{Add,AddAcc,Alu,Cmp,Cvt,Misc,Mult,MultAcc,MatMultAcc,Shift,ShiftAcc,Div,Sqrt,Aes,AesMix,"
    "Float{Add,Alu,Cmp,Cvt,Div,Misc,Mult,MultAcc,MatMultAcc,Sqrt,ReduceAdd,ReduceCmp,Ext},PredAlu,"
    "Reduce{Add,Alu,Cmp},Sha{1Hash,1Hash2,256Hash,256Hash2,Sigma2,Sigma3},Ext,Config}"
)
_TOKENS = 30  # as in registers.hpp

# A unit of MinorCPU stalls until its oldest instruction commits, in order. Copies of it hold the
# instructions that have finished meanwhile.
_COPIES = {"integer": 16, "memory": 6, "branch": 4, "multiply": 2, "vector": 4}
_HIT_CYCLES = 1  # of a load's latency, what passes in the cache


@dataclass(frozen=True)
class InstructionClass:
    name: str
    unit: str
    latency: int
    op_classes: list[str]


def instruction_classes(core: CoreSettings, isa: Isa) -> list[InstructionClass]:
    """In the decoder's order. It gives a class's first operation class, and gem5 any others."""
    stated = core.class_timings(isa)
    timings = {BEAT: ("vector", 1), ASSEMBLE: (ASSEMBLE, 1), UPDATE: stated["alu"]} | stated
    stock = {name: timing.gem5 for name, timing in timing_classes().items() if timing.gem5}
    stock[UPDATE] = stock["alu"]  # it writes the base of an access
    kinds = sorted({timing for name, timing in timings.items() if name not in stock})
    if len(kinds) > len(_SPARE_OP_CLASSES):
        raise BadInputError(
            f"gem5 has classes for {len(_SPARE_OP_CLASSES)} pairs of a unit and a latency, "
            f"and this core has {len(kinds)}"
        )
    borrowed = dict(zip(kinds, _SPARE_OP_CLASSES, strict=False))
    return [
        InstructionClass(name, unit, latency, stock.get(name) or [borrowed[unit, latency]])
        for name, (unit, latency) in timings.items()
    ]


def _tokens(core: CoreSettings, classes: list[InstructionClass]) -> list[tuple[str, int]]:
    """A unit and a latency for each. The memory ports have a limit of MinorCPU's own."""
    single = {name for name, count in core.units if count == 1 < core.issue_width} - {"memory"}
    tokens = sorted({(timed.unit, timed.latency) for timed in classes if timed.unit in single})
    if len(tokens) > _TOKENS:
        raise BadInputError(f"on gem5, the units may have {_TOKENS} different latencies in all")
    return tokens


def decoder_parameters(core: CoreSettings, isa: Isa, with_tokens: bool) -> dict[str, Any]:
    classes = instruction_classes(core, isa)
    tokens = list(enumerate(_tokens(core, classes))) if with_tokens else []
    names, patterns = [timed.name for timed in classes], decode_table(isa, core.xlen)
    held = {custom.mnemonic: port_cycles(custom, core) for custom in isa.instructions}
    return {
        "classes": names,
        "port_cycles": [held.get(name, 0) for name in names],
        "matches": [pattern.match for pattern in patterns],
        "masks": [pattern.mask for pattern in patterns],
        "pattern_classes": [names.index(pattern.timing_class) for pattern in patterns],
        "op_classes": [timed.op_classes[0] for timed in classes],
        "awaited_tokens": [
            sum(1 << bit for bit, (unit, _) in tokens if unit == timed.unit) for timed in classes
        ],
        "own_tokens": [
            sum(1 << bit for bit, token in tokens if token == (timed.unit, timed.latency))
            for timed in classes
        ],
    }


def _cycles_in_unit(unit: str, latency: int) -> int:
    return max(1, latency - _HIT_CYCLES) if unit == "memory" else latency


def minor_units(core: CoreSettings, isa: Isa) -> list[dict[str, Any]]:
    classes = instruction_classes(core, isa)
    tokens = _tokens(core, classes)

    def unit(kind: str, latency: int) -> dict[str, Any]:
        members = [timed for timed in classes if (timed.unit, timed.latency) == (kind, latency)]
        early = [cycles - 1 for name, cycles in tokens if name == kind]
        timing = {"opLat": latency, "extraAssumedLat": 0, "srcRegsRelativeLats": [*early, 0]}
        if kind == "memory":
            timing |= {"opLat": _cycles_in_unit(kind, latency), "extraAssumedLat": _HIT_CYCLES}
        if kind == ASSEMBLE:  # issues a cycle after the last load, and ends with it
            load = core.latency_of("vector.load")
            timing |= {"opLat": max(1, load - 1), "srcRegsRelativeLats": [load]}
        op_classes = sorted({name for member in members for name in member.op_classes})
        return {"copies": _COPIES.get(kind, 2), "op_classes": op_classes, **timing}

    return [unit(*key) for key in sorted({(timed.unit, timed.latency) for timed in classes})]


def o3_units(core: CoreSettings, isa: Isa) -> list[dict[str, Any]]:
    classes = instruction_classes(core, isa)

    return [
        {
            "count": count,
            "latencies": {
                name: _cycles_in_unit(kind, timed.latency)
                for timed in classes
                if timed.unit == kind
                for name in timed.op_classes
            },
        }
        for kind, count in [*core.units, (ASSEMBLE, core.units.memory)]
    ]
