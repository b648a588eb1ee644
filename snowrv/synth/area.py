"""The units that a kernel's instructions add to a core, and their area."""

import math
from collections import defaultdict
from collections.abc import Collection, Mapping

from snowrv.build.cache import stored_text
from snowrv.build.logic.instructions import (
    ONE_STAGE,
    is_beside_access,
    require_hardware,
    warn_if_refused,
)
from snowrv.build.program import Program
from snowrv.errors import MissingToolError
from snowrv.spec.added import pipes_for, vector_instructions
from snowrv.spec.core import Core, CoreSettings
from snowrv.spec.datapaths import Datapath, recorded_cores
from snowrv.spec.isa.loading import load_isa
from snowrv.spec.isa.model import Instruction
from snowrv.synth.conditions import unit_digest
from snowrv.synth.results import Synthesis, UnitCost, recorded_synthesis
from snowrv.synth.storage import port_costs, state_costs
from snowrv.synth.units import STEP, all_units, find_units

Added = list[tuple[UnitCost, int]]  # each unit, and how many copies of it


def with_own_units(mnemonics: Collection[str] = ()) -> Synthesis:
    """The recorded results. A workspace's units for those instructions are synthesised."""
    recorded = recorded_synthesis()
    unrecorded = (unit for unit in all_units().values() if unit.name not in recorded.by_name)
    own = [unit.name for unit in unrecorded if {*unit.serves} & {*mnemonics}]
    if not own:
        return recorded
    from snowrv.synth.run import run_synthesis  # numpy is slow to load

    try:
        fresh = run_synthesis(find_units(own))
    except MissingToolError as error:
        return recorded.model_copy(update={"unsynthesised": dict.fromkeys(own, str(error))})
    return fresh.model_copy(update={"units": [*(fresh.by_name | recorded.by_name).values()]})


def _estimated(instruction: Instruction, host: str | None) -> Datapath:
    """From the steps that its description counts, or else from its function's logic."""
    steps: float = instruction.steps
    if instruction.spec.longest_path is None:
        steps = require_hardware(load_isa(), [instruction])[instruction].steps / ONE_STAGE
    if host:
        recorded = recorded_synthesis()
        steps /= (
            1
            + (recorded_cores()[host].clock_ns - recorded.clock_ns)
            / recorded.by_name[STEP].delay_ns
        )
    names = [instruction.mnemonic]
    return Datapath(
        name=names[0],
        bits=instruction.group_bits,
        serves=names,
        stages=math.ceil(steps),
        is_estimate=True,
    )


def with_units_of(program: Program, core: Core) -> Core:
    """The core with those of a workspace's units that the program needs, synthesised if need be."""
    custom = core.settings.custom
    lacking = [each for each in program.custom_instructions if not custom.unit_for(each.mnemonic)]
    if not lacking:
        return core
    names = {each.mnemonic for each in lacking}
    units = [unit for unit in all_units().values() if names & {*unit.serves}]
    kept = [stored_text("unit-costs", unit_digest(unit)) for unit in units]
    costs = [UnitCost.model_validate_json(text) for text in kept if text]
    if not all(kept):
        costs = [unit for unit in with_own_units(names).units if names & {*unit.serves}]
    served = {name for unit in costs for name in unit.serves}
    own = [
        *costs,
        *(_estimated(each, custom.host) for each in lacking if each.mnemonic not in served),
    ]
    for each in lacking:
        warn_if_refused(load_isa(), each)
        if is_beside_access(load_isa(), each):
            beside = {"is_beside_access": True}
            own = [it.model_copy(update=beside) if each.mnemonic in it.serves else it for it in own]
    return Core(core.name, core.settings.model_copy(update={"custom": custom.with_units(own)}))


def added_units(
    mnemonics: Collection[str], core: CoreSettings, costs: Mapping[str, UnitCost]
) -> Added | None:
    """The unit of each, with as many copies as fill its pipes, and then any state and ports.

    Nothing if one has no unit.
    """
    isa, copies = load_isa(), defaultdict[str, dict[bool, int]](dict)
    mnemonics = isa.with_movers(mnemonics)
    customs = [each for each in isa.instructions if each.mnemonic in mnemonics]
    for name in mnemonics:
        if not (unit := core.custom.choose(name, costs.values(), core.xlen)):
            return None
        is_vector = name in vector_instructions(isa)
        across = max(1, core.vector_unit.datapath // unit.bits) if is_vector else 1
        count = (
            (core.custom.engines or 1) if unit.is_folded else across * pipes_for(name, core, isa)
        )
        if any(each.writes_state for each in customs if each.mnemonic == name):
            count = 1  # each operation waits for the one before it
        copies[unit.name][is_vector] = max(count, copies[unit.name].get(is_vector, 0))
    used = (unit.inside(core.custom.host) for unit in costs.values() if unit.name in copies)
    units = [(unit, sum(copies[unit.name].values())) for unit in used]
    return units + [(each, 1) for each in (*state_costs(customs, core), *port_costs(customs, core))]


def areas(units: Added) -> dict[str, float]:
    return {
        "area_kge": sum(unit.nand2 * copies for unit, copies in units) / 1e3,
        "area_mm2": sum(unit.area_um2 * copies for unit, copies in units) / 1e6,
        "pipelined_kge": sum(unit.pipelined_nand2 * copies for unit, copies in units) / 1e3,
    }


def share_of_core(units: Added, core: CoreSettings) -> float | None:
    """In per cent, of a core whose RTL has been synthesised."""
    host = recorded_cores().get(core.custom.host or "")
    return 100 * areas(units)["pipelined_kge"] * 1e3 / host.nand2 if host else None
