"""The area that a kernel's instructions add to a core."""

from collections.abc import Collection, Mapping

from snowrv.build.cache import stored_text
from snowrv.errors import MissingToolError
from snowrv.spec.core import CoreSettings
from snowrv.spec.isa.loading import load_isa
from snowrv.synth.conditions import unit_digest
from snowrv.synth.results import Synthesis, UnitCost, recorded_synthesis
from snowrv.synth.units import FIELD, all_units, find_units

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


def known_costs(mnemonics: Collection[str]) -> dict[str, UnitCost]:
    """The recorded ones, and those of a workspace's units that were synthesised as they are."""
    recorded = recorded_synthesis().by_name
    own = {custom.mnemonic for custom in load_isa().instructions} - recorded.keys()
    units = map(all_units().get, own & {*mnemonics}) if own & {*mnemonics} else ()
    texts = (stored_text("unit-costs", unit_digest(unit)) for unit in units if unit)
    return recorded | {
        cost.name: cost for cost in map(UnitCost.model_validate_json, filter(None, texts))
    }


def with_sboxes(costs: Mapping[str, UnitCost], field: bool) -> list[UnitCost]:
    plain = (name for name in costs if not name.endswith(FIELD))
    return [costs.get(name + FIELD if field else name, costs[name]) for name in plain]


def added_units(
    mnemonics: Collection[str], core: CoreSettings, costs: Mapping[str, UnitCost], field: bool
) -> Added:
    """Each unit that those instructions need, and how many fill the core's datapaths."""

    custom = {each.mnemonic: each.is_vector for each in load_isa().instructions}
    vector = {name for name in mnemonics if custom.get(name, name.startswith("v"))}
    # Those that a unit as wide as the registers serves.
    fitted = {name for unit in costs.values() if unit.bits == core.xlen for name in unit.serves}

    def copies(unit: UnitCost) -> int:
        scalar = ({*unit.serves} & {*mnemonics}) - vector
        across = core.units.vector * max(1, core.vector_unit.datapath // unit.bits)
        has_scalar = bool(scalar if unit.bits == core.xlen else scalar - fitted)
        return (across if vector & {*unit.serves} else 0) + (1 if has_scalar else 0)

    chosen = [unit for unit in with_sboxes(costs, field) if copies(unit)]
    for shared in [unit for unit in chosen if len(unit.serves) > 1]:
        if alone := [unit for unit in chosen if {*unit.serves} < {*shared.serves}]:
            saves = shared.area_um2 < sum(part.area_um2 for part in alone)
            chosen = [unit for unit in chosen if unit not in (alone if saves else [shared])]
    return [(unit, copies(unit)) for unit in chosen]


def areas(units: Added) -> dict[str, float]:
    return {
        "area_kge": sum(unit.nand2 * copies for unit, copies in units) / 1e3,
        "area_mm2": sum(unit.area_um2 * copies for unit, copies in units) / 1e6,
        "pipelined_kge": sum(unit.pipelined_nand2 * copies for unit, copies in units) / 1e3,
    }
