"""A core, as the cycle model's runner is told it. spike-ext/model/core.hpp has the same fields."""

from collections.abc import Collection
from itertools import starmap
from typing import Any, get_args

from snowrv.sim.decoding import decode_table
from snowrv.spec.added import Effects, implied_rules, named_by
from snowrv.spec.core import Chaining, CoreSettings, Minor
from snowrv.spec.formula import postfix
from snowrv.spec.isa.model import Isa
from snowrv.spec.rules import ASSUMED, TIMES, Rule
from snowrv.spec.timing import timing_classes

_OVERLAPS = ("misses_in_flight", "prefetch_lines", "store_buffer", "replay_cycles")
_FLAGS = ("pipes", "waits_for_result", "chains", "shares_write_port")
_NO_EFFECTS = {"name": "", "conditions": {}} | dict.fromkeys(_FLAGS)
_WITHOUT_WRITE_PORT = ("integer", "branch", "memory")  # these write in order, or have their own


def _shape(core: CoreSettings, name: str) -> dict[str, int] | None:
    if not (cache := core.setting(name)):
        return None
    shape = dict.fromkeys(_OVERLAPS, 0) | cache.model_dump(exclude_none=True) | {"sets": cache.sets}
    if window := core.out_of_order:  # its store queue holds the stores that wait
        misses = shape["misses_in_flight"] or window.misses_in_flight
        shape |= {
            "misses_in_flight": misses,
            "store_buffer": 0,
            "replay_cycles": window.replay_cycles,
        }
    return dict(shape)


def _rules(core: CoreSettings, isa: Isa, units: list[str]) -> list[dict[str, Any]]:
    patterns = decode_table(isa, core.xlen)

    def described(names: Collection[str], effects: Effects) -> dict[str, Any]:
        return (
            _NO_EFFECTS
            | effects
            | {
                "patterns": [index for index, row in enumerate(patterns) if row.mnemonic in names],
                "formulas": {
                    part: postfix(effects[part]) for part in (*TIMES, "interval") if part in effects
                },
                **{
                    key: units.index(effects[key]) if key in effects else None
                    for key in ("unit", "engine")
                },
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
    counts, vector, window = core.resources(isa), core.vector_unit, core.out_of_order
    units = list(counts)
    alone = {name for name, timing in timing_classes().items() if timing.runs_alone}
    leads = {custom.mnemonic: core.lead_of(custom) for custom in isa.instructions}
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
            {
                "count": count,
                "has_write_port": has_ports and name not in _WITHOUT_WRITE_PORT,
                "issue_queue": core.setting(f"out_of_order.own_queues.{name}") or 0,
            }
            for name, count in counts.items()
        ],
        "classes": {
            name: {"unit": units.index(unit), "latency": latency, "runs_alone": name in alone}
            | {"lead": leads.get(name, 0)}
            for name, (unit, latency) in core.class_timings(isa).items()
        },
        "rules": _rules(core, isa, units),
        "misaligned": core.misaligned and dict(core.misaligned),
        "writes_back_in_order": bool(core.writes_back_in_order),
        "predicts_vl": (window or core.minor or Minor()).predicts_vl,
        "out_of_order": window and dict(window),
        "minor": dict(core.minor or Minor()),
        "predictor": core.predictor and {name: value or 0 for name, value in core.predictor},
        **{name: _shape(core, name) for name in ("l1i", "l1d", "l2")},
        "crossing_cycles": core.setting("l1d.crossing_cycles") or 0,
        "store_to_load_cycles": core.setting("l1d.store_to_load_cycles"),
    }
