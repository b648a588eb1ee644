"""The area that a kernel's instructions add to a core, and the latencies that go with it."""

from collections.abc import Collection, Mapping

from snowrv.spec.core import CoreSettings
from snowrv.synth.results import UnitCost, recorded_synthesis, run_synthesis
from snowrv.synth.units import FIELD, STEP, all_units, find_units


def unit_costs(mnemonics: Collection[str] = ()) -> dict[str, UnitCost]:
    """The recorded ones. A workspace's units for those instructions are synthesised."""
    costs = recorded_synthesis().by_name
    own = [
        name
        for name, unit in all_units().items()
        if name not in costs and {*unit.serves} & {*mnemonics}
    ]
    return run_synthesis(find_units(own)).by_name | costs if own else costs


def _with_sboxes(costs: Mapping[str, UnitCost], field: bool) -> list[UnitCost]:
    plain = (name for name in costs if not name.endswith(FIELD))
    return [costs.get(name + FIELD * field, costs[name]) for name in plain]


def added_units(
    mnemonics: Collection[str], core: CoreSettings, costs: Mapping[str, UnitCost], field: bool
) -> list[tuple[UnitCost, int]]:
    """Each unit that those instructions need, and how many fill the core's datapaths."""

    def copies(unit: UnitCost) -> int:
        vector = {name.startswith("v") or "." in name for name in unit.serves if name in mnemonics}
        across = core.units.vector * max(1, core.vector.datapath // unit.bits)
        return across * (True in vector) + (False in vector)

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
