"""The latencies that pipelined units need, against those that a core states."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from snowrv.spec.core import CoreSettings
from snowrv.spec.isa.loading import load_isa
from snowrv.spec.timing import class_members
from snowrv.synth.area import added_units
from snowrv.synth.results import UnitCost


def needed_latency(core: CoreSettings, stages: int) -> int:
    """The core's rule, with a stage for a step. No rule makes a stage take less than a cycle."""
    return max(stages, core.custom.by_rule(stages))


def _timing_class(mnemonic: str) -> str | None:
    """Nothing for a custom instruction."""
    return next((name for name, members in class_members().items() if mnemonic in members), None)


def _setting(mnemonic: str) -> str:
    if not (timing_class := _timing_class(mnemonic)):
        return f"custom.latency.{mnemonic}"
    group, dot, name = timing_class.rpartition(".")
    return f"{group}{dot}latency.{name}"


def _stated_latency(core: CoreSettings, mnemonic: str) -> int:
    """A rule counts if it gives a plain number."""
    isa = load_isa()
    _, latency = core.class_timings(isa)[_timing_class(mnemonic) or mnemonic]
    for rule in core.rules or ():
        if isinstance(rule.latency, int) and mnemonic in rule.mnemonics(isa, core.lacks(isa)):
            latency = rule.latency
    return latency


def latency_settings(core: CoreSettings, units: Iterable[UnitCost]) -> dict[str, int]:
    """The core settings that give each instruction what its slowest unit among those needs."""
    settings: dict[str, int] = {}
    for unit in units:
        for key in map(_setting, sorted({*unit.serves} - core.own_instructions(load_isa()))):
            if core.vector or not key.startswith("vector."):
                settings[key] = max(needed_latency(core, unit.stages), settings.get(key, 0))
    return settings


def shortfalls(
    mnemonics: Collection[str],
    core: CoreSettings,
    costs: Mapping[str, UnitCost],
    field: bool = False,
    sharing: bool = False,
) -> Iterator[str]:
    """For each of those instructions whose stated latency its pipelined unit does not meet.

    Custom instructions have a unit each, unless an area counts on their `sharing` one.
    """
    added = {*mnemonics} - core.own_instructions(load_isa())
    usable = {
        name: unit
        for name, unit in costs.items()
        if sharing or len(unit.serves) == 1 or all(map(_timing_class, unit.serves))
    }
    for unit, _ in added_units(added, core, usable, field):
        needed = min(needed_latency(core, unit.stages), 1 + unit.stages)  # a rule may be cautious
        for mnemonic in sorted(added & {*unit.serves}):
            if (stated := _stated_latency(core, mnemonic)) < needed:
                yield f"{mnemonic} has a latency of {stated}, and its unit needs {needed}"
