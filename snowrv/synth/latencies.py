"""The core settings that give instructions the latencies of their pipelined units."""

from collections.abc import Iterable
from typing import Any

from snowrv.spec.added import has_own_latency, latency_setting, needed_latency, priced
from snowrv.spec.core import CoreSettings
from snowrv.spec.datapaths import FIELD, Datapath, serving
from snowrv.spec.isa.loading import load_isa
from snowrv.synth.area import with_own_units


def latency_settings(core: CoreSettings, units: Iterable[Datapath]) -> dict[str, Any]:
    """Each instruction gets what its slowest unit among those needs, whatever the core states."""
    settings: dict[str, Any] = {}
    for unit in units:
        served = sorted(priced(core, load_isa()).intersection(unit.serves))
        for key in map(latency_setting, filter(has_own_latency, served)):
            if core.vector or not key.startswith("vector."):
                settings[key] = max(
                    needed_latency(core, unit.inside(core.custom.host).stages), settings.get(key, 0)
                )
        if unit.name.endswith(FIELD):
            settings["custom.sboxes"] = "field"
    return settings


def hardware_settings(core: CoreSettings, in_field: bool, latencies: str | None) -> dict[str, Any]:
    """What a study's `sboxes` and `latencies` stand for."""
    customs = load_isa().instructions
    settings: dict[str, Any] = {}
    if latencies == "stated":
        stated = (each for each in customs if each.spec.longest_path is not None)
        counted = (each for each in stated if each.mnemonic not in core.custom.latency)
        settings = {latency_setting(i.mnemonic): core.custom.by_rule(i.steps) for i in counted}
    if in_field or latencies == "synthesised":
        synthesis = with_own_units(
            [each.mnemonic for each in customs if latencies == "synthesised"]
        )
        synthesis.require_tools()
        served = dict.fromkeys(name for unit in synthesis.units for name in unit.serves)
        form = core.xlen, in_field, bool(core.custom.engines)
        units = filter(None, (serving(name, synthesis.units, *form) for name in served))
        chosen = (each for each in units if latencies == "synthesised" or each.name.endswith(FIELD))
        settings |= latency_settings(core, chosen)
    return settings
