"""A core, as the cycle model's runner is told it. spike-ext/model/core.hpp has the same fields."""

from collections.abc import Collection
from itertools import starmap
from typing import Any, get_args

from snowrv.sim.decoding import decode_table
from snowrv.spec.added import Effects, implied_rules, named_by
from snowrv.spec.core import Cache, Chaining, CoreSettings, Minor
from snowrv.spec.formula import postfix
from snowrv.spec.isa.model import Isa
from snowrv.spec.rules import ASSUMED, TIMES, Rule

_OVERLAPS = ("misses_in_flight", "prefetch_lines", "store_buffer")
_FLAGS = ("pipes", "waits_for_result", "chains", "shares_write_port")
_NO_EFFECTS = {"name": "", "conditions": {}} | dict.fromkeys(_FLAGS)
_WITHOUT_WRITE_PORT = ("integer", "branch", "memory")  # these write in order, or have their own


def _shape(cache: Cache | None) -> dict[str, int] | None:
    if not cache:
        return None
    return dict.fromkeys(_OVERLAPS, 0) | cache.model_dump(exclude_none=True) | {"sets": cache.sets}


def _rules(core: CoreSettings, isa: Isa, units: list[str]) -> list[dict[str, Any]]:
    patterns = decode_table(isa, core.xlen)

    def described(names: Collection[str], effects: Effects) -> dict[str, Any]:
        return (
            _NO_EFFECTS
            | effects
            | {
                "patterns": [index for index, row in enumerate(patterns) if row.mnemonic in names],
                "formulas": {part: postfix(effects[part]) for part in TIMES if part in effects},
                "unit": units.index(effects["unit"]) if "unit" in effects else None,
            }
        )

    stated = [*(core.rules or ())]
    if core.what_if_penalty:
        stated.append(Rule(instructions=ASSUMED, latency=f"latency + {core.what_if_penalty}"))
    return [*starmap(described, implied_rules(core, isa))] + [
        described(
            named_by(rule, core, isa),
            rule.model_dump(exclude_none=True) | {"name": str(rule), "conditions": rule.conditions},
        )
        for rule in stated
    ]


def core_request(core: CoreSettings, isa: Isa) -> dict[str, Any]:
    counts = dict(core.units)
    counts |= {rule.unit: counts.get(rule.unit, 1) for rule in core.rules or () if rule.unit}
    units, vector = list(counts), core.vector_unit
    has_ports = vector.shares_write_port is not False
    return {
        "issue_width": core.issue_width,
        "vector": {
            "dlen": vector.datapath,
            "memory_width": min(vector.memory_width or vector.dlen, vector.vlen),
            "charges_by_lmul": vector.charges == "lmul",
            "chaining": get_args(Chaining).index(vector.chaining or "none"),
            "queue": vector.queue or 0,
            "loads_wait_for_stores": bool(vector.loads_wait_for_stores),
        },
        "units": [
            {"count": count, "has_write_port": has_ports and name not in _WITHOUT_WRITE_PORT}
            for name, count in counts.items()
        ],
        "classes": {
            name: {"unit": units.index(unit), "latency": latency}
            for name, (unit, latency) in core.class_timings(isa).items()
        },
        "rules": _rules(core, isa, units),
        "misaligned": core.misaligned and dict(core.misaligned),
        "minor": dict(core.minor or Minor()),
        "predictor": core.predictor and {name: value or 0 for name, value in core.predictor},
        **{name: _shape(getattr(core, name)) for name in ("l1i", "l1d", "l2")},
        "crossing_cycles": core.setting("l1d.crossing_cycles") or 0,
        "store_to_load_cycles": core.setting("l1d.store_to_load_cycles"),
    }
