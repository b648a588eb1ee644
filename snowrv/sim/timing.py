"""Translates a core file into the cycle model's parameters."""

from typing import Any

from snowrv.core import Cache, CoreSettings, Minor, Units
from snowrv.isa import Isa

# The unit of each instruction class. Every other class takes the vector pipe.
_UNITS = {
    "alu": "integer",
    "vector.config": "integer",
    "multiply": "multiply",
    "clmul": "multiply",
    "divide": "multiply",
    "branch": "branch",
    "jump": "branch",
    "load": "memory",
    "store": "memory",
    "vector.load": "memory",
    "vector.store": "memory",
}


def unit_of(instruction_class: str) -> str:
    return _UNITS.get(instruction_class, "vector")


def latencies(core: CoreSettings, isa: Isa) -> dict[str, int]:
    return {
        **dict(core.latency),
        **{f"vector.{name}": latency for name, latency in core.vector.latency},
        **dict.fromkeys(["branch", "jump", "store", "vector.store"], 1),  # at most a link register
        **{it.mnemonic: core.custom.latency_of(it) for it in isa.instructions},
    }


def _shape(cache: Cache | None) -> dict[str, int] | None:
    return {**dict(cache), "sets": cache.sets} if cache else None


def model_parameters(core: CoreSettings, isa: Isa) -> dict[str, Any]:
    kinds = list(Units.model_fields)
    return {
        "issue_width": core.issue_width,
        "dlen": core.vector.datapath,
        "units": [getattr(core.units, kind) for kind in kinds],
        "classes": {
            name: {"unit": kinds.index(unit_of(name)), "latency": latency}
            for name, latency in latencies(core, isa).items()
        },
        "minor": dict(core.minor or Minor()),
        "predictor": dict(core.predictor) if core.predictor else None,
        "l1i": _shape(core.l1i),
        "l1d": _shape(core.l1d),
        "crossing_cycles": core.l1d.crossing_cycles if core.l1d else 0,
    }
