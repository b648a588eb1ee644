"""An override must take effect, even where one of the core's rules would hide it."""

from collections.abc import Iterator, Mapping
from typing import Any

from snowrv.spec.added import latency_setting, named_by
from snowrv.spec.core import CoreSettings
from snowrv.spec.isa.loading import load_isa
from snowrv.spec.rules import Rule
from snowrv.spec.timing import class_of
from snowrv.support.progress import note

_OF_THE_RULE = (
    "custom.base",
    "custom.per_step",
    "custom.minimum",
    "custom.sboxes",
    "custom.engines",
    "custom.host",
)


def _timed_by(key: str, core: CoreSettings) -> frozenset[str]:
    """The instructions whose latency, or whose unit, that setting is."""
    isa = load_isa()
    custom = [each.mnemonic for each in isa.instructions]
    if key.startswith("units."):
        timings = core.class_timings(isa)
        units = {name: timings[class_of().get(name, name)][0] for name in [*class_of(), *custom]}
        return frozenset(name for name, unit in units.items() if key == f"units.{unit}")
    if key in _OF_THE_RULE:
        return frozenset(custom)
    return frozenset(name for name in [*class_of(), *custom] if latency_setting(name) == key)


def _hides(rule: Rule, key: str) -> bool:
    if key.startswith("units."):
        return rule.unit not in (None, key.removeprefix("units."))
    return rule.replaces_latency


def restoring_rules(core: CoreSettings, changes: Mapping[str, Any]) -> Iterator[Rule]:
    """For each latency that the rules hide altogether. What else they hide gets a note."""
    for key, value in changes.items():
        hiding = [rule for rule in core.rules or () if _hides(rule, key)]
        timed = _timed_by(key, core) if hiding else frozenset()
        hidden = [(rule, timed & named_by(rule, core, load_isa())) for rule in hiding]
        always = frozenset().union(*(names for rule, names in hidden if not rule.conditions))
        if timed and timed == always and "latency." in key:
            yield Rule(instructions=" ".join(sorted(timed)), latency=value)
            continue
        for rule in (rule for rule, names in hidden if names):
            note(f"warning: {key}={value} does not reach the instructions of {rule}")
