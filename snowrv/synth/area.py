"""The units that a kernel's instructions add to a core, and their area."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from snowrv.build.cache import stored_text
from snowrv.build.program import Program
from snowrv.errors import MissingToolError
from snowrv.spec.added import pipes_for, vector_instructions
from snowrv.spec.core import Core, CoreSettings
from snowrv.spec.datapaths import Datapath
from snowrv.spec.isa.loading import load_isa
from snowrv.synth.conditions import unit_digest
from snowrv.synth.results import Synthesis, UnitCost, recorded_synthesis
from snowrv.synth.units import all_units, find_units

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


def with_units_of(program: Program, core: Core) -> Core:
    """The core with those of a workspace's units that the program needs, synthesised if need be."""
    custom = core.settings.custom
    lacking = {
        each.mnemonic for each in program.custom_instructions if not custom.unit_for(each.mnemonic)
    }
    units = [unit for unit in all_units().values() if lacking & {*unit.serves}] if lacking else []
    if not units:
        return core
    kept = {unit.name: stored_text("unit-costs", unit_digest(unit)) for unit in units}
    if all(kept.values()):
        costs = {name: UnitCost.model_validate_json(text) for name, text in kept.items()}
    else:
        costs = with_own_units(lacking).by_name
    own = [
        Datapath(
            name=unit.name,
            bits=unit.inputs[0],
            serves=[*unit.serves],
            stages=costs[unit.name].stages if unit.name in costs else 0,
            interval=costs[unit.name].interval if unit.name in costs else 1,
        )
        for unit in units
    ]
    return Core(core.name, core.settings.model_copy(update={"custom": custom.with_units(own)}))


def added_units(
    mnemonics: Collection[str], core: CoreSettings, costs: Mapping[str, UnitCost]
) -> Added | None:
    """The unit of each, and how many fill the pipes that it runs in. Nothing if one has no unit."""
    isa, copies = load_isa(), defaultdict[str, dict[bool, int]](dict)
    for name in mnemonics:
        if not (unit := core.custom.choose(name, costs.values(), core.xlen)):
            return None
        is_vector = name in vector_instructions(isa)
        across = max(1, core.vector_unit.datapath // unit.bits) if is_vector else 1
        count = (
            (core.custom.engines or 1) if unit.is_folded else across * pipes_for(name, core, isa)
        )
        copies[unit.name][is_vector] = max(count, copies[unit.name].get(is_vector, 0))
    return [(unit, sum(copies[name].values())) for name, unit in costs.items() if name in copies]


def areas(units: Added) -> dict[str, float]:
    return {
        "area_kge": sum(unit.nand2 * copies for unit, copies in units) / 1e3,
        "area_mm2": sum(unit.area_um2 * copies for unit, copies in units) / 1e6,
        "pipelined_kge": sum(unit.pipelined_nand2 * copies for unit, copies in units) / 1e3,
    }
