"""A core, as the cycle model's runner is told it. spike-ext/model/core.hpp has the same fields."""

from typing import Any, get_args

from snowrv.sim.decoding import decode_table
from snowrv.spec.core import Cache, Chaining, CoreSettings, Minor
from snowrv.spec.formula import postfix
from snowrv.spec.isa.model import Isa
from snowrv.spec.rules import ASSUMED, Rule

_OVERLAPS = ("misses_in_flight", "prefetch_lines", "store_buffer")


def _shape(cache: Cache | None) -> dict[str, int] | None:
    if not cache:
        return None
    return dict.fromkeys(_OVERLAPS, 0) | cache.model_dump(exclude_none=True) | {"sets": cache.sets}


def _all_rules(core: CoreSettings) -> list[Rule]:
    if core.extensions is None:
        return core.rules or []
    latency = f"max(latency, {core.custom.minimum}) + {core.what_if_penalty or 0}"
    return [*(core.rules or ()), Rule(instructions=ASSUMED, latency=latency)]


def _rules(core: CoreSettings, isa: Isa, units: list[str]) -> list[dict[str, Any]]:
    patterns, lacking = decode_table(isa, core.xlen), core.lacks(isa)
    assumed = frozenset(row.mnemonic for row in patterns if row.operands.is_vector) & lacking

    def described(rule: Rule) -> dict[str, Any]:
        names = rule.mnemonics(isa, assumed)
        return {
            "patterns": [index for index, row in enumerate(patterns) if row.mnemonic in names],
            "conditions": rule.conditions,
            "cycles": rule.cycles and postfix(rule.cycles),
            "latency": rule.latency and postfix(rule.latency),
            "unit": rule.unit and units.index(rule.unit),
            "pipes": rule.pipes,
            "waits_for_result": rule.waits_for_result,
        }

    return list(map(described, _all_rules(core)))


def core_request(core: CoreSettings, isa: Isa) -> dict[str, Any]:
    counts = dict(core.units)
    counts |= {rule.unit: counts.get(rule.unit, 1) for rule in core.rules or () if rule.unit}
    units, vector = list(counts), core.vector_unit
    return {
        "issue_width": core.issue_width,
        "vector": {
            "dlen": vector.datapath,
            "memory_width": min(vector.memory_width or vector.dlen, vector.vlen),
            "charges_by_lmul": vector.charges == "lmul",
            "chaining": get_args(Chaining).index(vector.chaining or "none"),
            "queue": vector.queue or 0,
            "loads_wait_for_stores": bool(vector.loads_wait_for_stores),
            "shares_write_port": bool(vector.shares_write_port),
        },
        "units": list(counts.values()),
        "classes": {
            name: {"unit": units.index(unit), "latency": latency}
            for name, (unit, latency) in core.class_timings(isa).items()
        },
        "rules": _rules(core, isa, units),
        "minor": dict(core.minor or Minor()),
        "predictor": core.predictor and {name: value or 0 for name, value in core.predictor},
        **{name: _shape(getattr(core, name)) for name in ("l1i", "l1d", "l2")},
        "crossing_cycles": core.setting("l1d.crossing_cycles") or 0,
        "store_to_load_cycles": core.setting("l1d.store_to_load_cycles"),
    }
