"""The area of what instructions need besides their units: state, and ports on the registers.

These are regular arrays, so they are counted, and not synthesised.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from snowrv.spec.added import ports_needed
from snowrv.spec.core import READ_PORTS, WRITE_PORTS, CoreSettings
from snowrv.spec.isa.model import Instruction
from snowrv.synth.results import UnitCost, recorded_synthesis
from snowrv.synth.units import STEP

_MULTIPLEXER_NAND2 = 2  # of two inputs, as the default library has it
_INTEGER_REGISTERS = 31


def _cost(name: str, bits: int, flip_flops: int, multiplexers: int) -> UnitCost:
    recorded = recorded_synthesis()
    step = recorded.by_name[STEP]
    nand2 = round(flip_flops * recorded.flip_flop_nand2 + multiplexers * _MULTIPLEXER_NAND2)
    return UnitCost.model_validate(
        {"name": name, "title": name, "bits": bits, "serves": [], "sha256": ""}
        | {"cells": flip_flops + multiplexers, "registers": flip_flops}
        | {"nand2": nand2, "pipelined_nand2": nand2, "area_um2": nand2 * step.area_um2 / step.nand2}
        | {"delay_ns": 0, "steps": 0, "power_uw": 0}
    )


def state_costs(instructions: Sequence[Instruction], core: CoreSettings) -> Iterator[UnitCost]:
    """Each bit chooses among the instructions that write it. Saving and restoring are one shift.

    Out of order, a second copy holds the committed value.
    """
    used = [(each, state) for each in instructions for state in each.in_place("state")]
    own = (state for each, state in used if state.is_written and not each.moves(state))
    writers = Counter(state.name for state in own)
    for name, bits in {state.name: state.bits for _, state in used}.items():
        further_copies = 1 if core.out_of_order else 0
        choices = writers[name] + further_copies
        yield _cost(f"state {name}", bits, bits * (1 + further_copies), bits * choices)


def port_costs(instructions: Sequence[Instruction], core: CoreSettings) -> Iterator[UnitCost]:
    """Each further port that the core gives and they use has a multiplexer for every bit."""
    reads, writes = zip((0, 0), *map(ports_needed, instructions), strict=True)
    further = {
        "read port": min(max(reads), core.custom.read_ports) - READ_PORTS,
        "write port": min(max(writes), core.custom.write_ports) - WRITE_PORTS,
    }
    bits = core.xlen * (_INTEGER_REGISTERS + (core.setting("out_of_order.rename_registers") or 0))
    for name, count in further.items():
        if count > 0:
            yield _cost(name, core.xlen, 0, count * bits)
