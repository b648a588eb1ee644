"""The area that a kernel's instructions add to a core, and the latencies that go with it."""

from collections.abc import Collection, Mapping

from snowrv.spec.core import CoreSettings
from snowrv.spec.isa.loading import load_isa
from snowrv.synth.results import Synthesis, UnitCost, recorded_synthesis, run_synthesis
from snowrv.synth.units import FIELD, STEP, all_units, find_units


def with_own_units(mnemonics: Collection[str] = ()) -> Synthesis:
    """The recorded results. A workspace's units for those instructions are synthesised."""
    recorded = recorded_synthesis()
    own = [
        name
        for name, unit in all_units().items()
        if name not in recorded.by_name and {*unit.serves} & {*mnemonics}
    ]
    if not own:
        return recorded
    fresh = run_synthesis(find_units(own))
    return fresh.model_copy(update={"units": [*(fresh.by_name | recorded.by_name).values()]})


def _with_sboxes(costs: Mapping[str, UnitCost], field: bool) -> list[UnitCost]:
    plain = (name for name in costs if not name.endswith(FIELD))
    return [costs.get(name + FIELD * field, costs[name]) for name in plain]


def added_units(
    mnemonics: Collection[str], core: CoreSettings, costs: Mapping[str, UnitCost], field: bool
) -> list[tuple[UnitCost, int]]:
    """Each unit that those instructions need, and how many fill the core's datapaths."""

    custom = {each.mnemonic: each.is_vector for each in load_isa().instructions}
    vector = {name for name in mnemonics if custom.get(name, name.startswith("v"))}
    # Those that a unit as wide as the registers serves.
    fitted = {name for unit in costs.values() if unit.bits == core.xlen for name in unit.serves}

    def copies(unit: UnitCost) -> int:
        scalar = ({*unit.serves} & {*mnemonics}) - vector
        across = core.units.vector * max(1, core.vector_unit.datapath // unit.bits)
        has_scalar = bool(scalar if unit.bits == core.xlen else scalar - fitted)
        return across * bool(vector & {*unit.serves}) + has_scalar

    chosen = [unit for unit in _with_sboxes(costs, field) if copies(unit)]
    for shared in [unit for unit in chosen if len(unit.serves) > 1]:
        if alone := [unit for unit in chosen if {*unit.serves} < {*shared.serves}]:
            saves = shared.area_um2 < sum(part.area_um2 for part in alone)
            chosen = [unit for unit in chosen if unit not in (alone if saves else [shared])]
    return [(unit, copies(unit)) for unit in chosen]


def field_latencies(core: CoreSettings) -> dict[str, int]:
    """The core settings for S-boxes in field logic: its latency rule, on synthesised steps."""
    settings: dict[str, int] = {}
    for unit in recorded_synthesis().units:
        if unit.name.endswith(FIELD):
            cycles = core.custom.by_rule(unit.steps)
            custom = [f"custom.latency.{mnemonic}" for mnemonic in unit.serves]
            for key in ["vector.latency.aes"] if unit.name == STEP + FIELD else custom:
                settings[key] = max(cycles, settings.get(key, 0))
    return settings
