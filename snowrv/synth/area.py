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
        for name, it in all_units().items()
        if name not in costs and {*it.serves} & {*mnemonics}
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

    chosen = [it for it in _with_sboxes(costs, field) if copies(it)]
    for shared in [it for it in chosen if len(it.serves) > 1]:
        if alone := [it for it in chosen if {*it.serves} < {*shared.serves}]:
            saves = shared.area_um2 < sum(it.area_um2 for it in alone)
            chosen = [it for it in chosen if it not in (alone if saves else [shared])]
    return [(unit, copies(unit)) for unit in chosen]


def field_latencies(core: CoreSettings) -> dict[str, int]:
    """The core settings for S-boxes in field logic: its latency rule, on synthesised steps."""
    settings: dict[str, int] = {}
    for unit in recorded_synthesis().units:
        if unit.name.endswith(FIELD):
            cycles = core.custom.by_rule(unit.steps)
            custom = [f"custom.latency.{it}" for it in unit.serves]
            for key in ["vector.latency.aes"] if unit.name == STEP + FIELD else custom:
                settings[key] = max(cycles, settings.get(key, 0))
    return settings
