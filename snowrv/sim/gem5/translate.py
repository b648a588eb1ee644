"""Turns a core file into gem5's parameters, and says what they cannot express."""

from collections.abc import Iterator
from typing import Any

from snowrv.errors import BadInputError
from snowrv.sim.gem5.units import decoder_parameters, minor_units, o3_units
from snowrv.spec.core import Cache, CoreSettings, OutOfOrder
from snowrv.spec.core_files import load_core
from snowrv.spec.isa.model import Isa

# What gem5's stages and ports take when nothing is added. The tests measure each.
LEAST_BRANCH_MISS = {"minor": 5, "o3": 6}
LEAST_CACHE_MISS = 3
LEAST_MISS_TO_L2 = 4
LEAST_L2_MISS = 2
LEAST_LOAD = 2

# The nearest that gem5 has to a core without a predictor or a cache, which never misses.
_LARGE_PREDICTOR = 1 << 16
_LARGE_CACHE = Cache(size_kib=16384, ways=16, line_bytes=64, miss_cycles=0)
_STORE_BUFFER = 16  # for a core that states none

_NOT_IN_GEM5 = {
    "rules": "gem5 times each instruction by its class alone",
    "vector.queue": "gem5 has no queue in front of its vector unit",
    "vector.loads_wait_for_stores": "in gem5 a load waits only for a store to its own bytes",
    "vector.shares_write_port": "gem5's units each have their own",
    "predictor.history_bits": "gem5 gets a bimodal predictor",
    "predictor.tagged_tables": "gem5 gets a bimodal predictor",
    "predictor.taken_cycles": "gem5's fetch has its own cost for a taken branch",
    "predictor.straddle_cycles": "gem5 fetches whole lines",
    "l1d.store_to_load_cycles": "gem5 has its own forwarding",
    "misaligned.cycles": "gem5 splits only an access that lies in two lines",
    "writes_back_in_order": "gem5 has its own commit",
    "custom.engines": "gem5's units are all pipelined",
    "what_if_penalty": "gem5 gives an assumed instruction the latency of its class",
}


def cpu_model(core: CoreSettings) -> str:
    return "o3" if core.out_of_order else "minor"


def _line_bytes(core: CoreSettings) -> int:
    return (core.l1d or core.l1i or _LARGE_CACHE).line_bytes


def _memory_width(core: CoreSettings) -> int:
    return min(core.vector_unit.memory_width or core.vector_unit.dlen, core.vector_unit.vlen)


def _chains(core: CoreSettings) -> bool:
    return bool(core.out_of_order) or core.vector_unit.chaining in ("register", "beat")


def _least_miss(core: CoreSettings) -> int:
    return LEAST_MISS_TO_L2 if core.l2 else LEAST_CACHE_MISS


def unexpressed(core: CoreSettings) -> Iterator[str]:
    model, line = cpu_model(core), _line_bytes(core)
    least = {"predictor.miss_cycles": LEAST_BRANCH_MISS[model]}
    least |= dict.fromkeys(["l1i.miss_cycles", "l1d.miss_cycles"], _least_miss(core))
    least |= {"l2.miss_cycles": LEAST_L2_MISS} if core.l2 else {}
    least |= {"latency.load": LEAST_LOAD}
    least |= {"vector.latency.load": LEAST_LOAD} if core.vector else {}
    for key, cycles in least.items():
        if (value := core.setting(key)) is None:
            yield f"no [{key.partition('.')[0]}]: gem5 gets a large one, which can still miss"
        elif value < cycles:
            yield f"{key} = {value}: gem5 takes at least {cycles}"
    if core.predictor and not core.predictor.entries:
        yield "no predictor.entries: gem5 always predicts, and gets a large table"
    yield from (f"{key}: {why}" for key, why in _NOT_IN_GEM5.items() if core.setting(key))
    if core.vector_unit.chaining == "beat":
        yield 'vector.chaining = "beat": gem5 chains a register at a time'
    if model == "o3" and core.vector_unit.chaining == "none":
        yield 'vector.chaining = "none": O3CPU always chains'
    for name in ("l1i", "l2"):
        if (stated := core.setting(f"{name}.line_bytes")) not in (None, line):
            yield f"{name}.line_bytes = {stated}: gem5 has one line size, {line}"
    if core.l1d and core.l1d.crossing_cycles != 1:
        yield f"l1d.crossing_cycles = {core.l1d.crossing_cycles}: gem5 makes a second access"
    if _memory_width(core) > 8 * line:
        key = "vector.memory_width" if core.vector_unit.memory_width else "vector.dlen"
        yield f"{key} = {core.setting(key)}: gem5's port moves one line at a time"
    for name, count in core.units if model == "minor" else ():
        if name != "memory" and 1 < count < core.issue_width:
            yield f"units.{name} = {count}: MinorCPU can have one, or as many as issue_width"
    for key, value in (
        core.out_of_order.model_dump(exclude_defaults=True).items() if core.out_of_order else ()
    ):
        if not OutOfOrder.model_fields[key].is_required():
            yield f"out_of_order.{key} = {value}: O3CPU has its own"
    if model == "o3" and core.minor:
        yield "[minor]: these are costs of MinorCPU, not of O3CPU"
    if model == "minor" and core.minor != load_core("minor").settings.minor:
        yield "[minor]: MinorCPU always has the costs that the minor core states"


def _extra_miss_cycles(core: CoreSettings) -> int:
    stated = core.predictor.miss_cycles if core.predictor else 0
    return max(0, stated - LEAST_BRANCH_MISS[cpu_model(core)])


def _minor(core: CoreSettings) -> dict[str, Any]:
    """Every queue is deep, and the front end wide, since the core file names no such limit."""
    width, ports = core.issue_width, core.units.memory
    return {
        "executeIssueLimit": width,
        "executeMemoryIssueLimit": ports,
        "executeBranchDelay": 1 + _extra_miss_cycles(core),
        **dict.fromkeys(["decodeInputWidth", "executeInputWidth", "executeCommitLimit"], 4 * width),
        "executeMemoryCommitLimit": 4 * ports,
        "fetch1FetchLimit": 2,
        "fetch1ToFetch2BackwardDelay": 0,
        "executeMaxAccessesInMemory": 8,
        "executeLSQRequestsQueueSize": 8,
        "executeLSQTransfersQueueSize": 16,
        "executeLSQStoreBufferSize": core.setting("l1d.store_buffer") or _STORE_BUFFER,
        "enableIdling": False,  # its test for idleness overlooks forwarding
    }


def _o3(core: CoreSettings, window: OutOfOrder) -> dict[str, Any]:
    stages = ("fetch", "decode", "rename", "dispatch", "issue", "commit")
    delay = 1 + _extra_miss_cycles(core)
    return {
        **{f"{stage}Width": core.issue_width for stage in stages},
        "wbWidth": 2 * core.issue_width,  # results of different latencies can coincide
        "squashWidth": window.reorder_buffer,
        "numROBEntries": window.reorder_buffer,
        "numIQEntries": window.issue_queue,
        "LQEntries": window.load_queue,
        "SQEntries": window.store_queue,
        "cacheLoadPorts": core.units.memory,
        "cacheStorePorts": core.units.memory,
        "fetchBufferSize": _line_bytes(core),
        "fetchToDecodeDelay": delay,
        **dict.fromkeys(["forwardComSize", "backComSize"], max(16, delay)),
        "renameToIEWDelay": 1,
        "LSQDepCheckShift": 0,  # the default takes accesses within 16 bytes for conflicts
    }


def _clock_ticks(core: CoreSettings) -> int:
    return round(1e6 / core.clock_mhz)


def _cache(core: CoreSettings, name: str, least_miss: int, misses: int) -> dict[str, Any]:
    cache = core.setting(name) or _LARGE_CACHE
    added = cache.miss_cycles - least_miss
    prefetch_lines = core.setting(f"{name}.prefetch_lines") or 0 if name != "l2" else 0
    parameters = {
        "size": f"{cache.size_kib}KiB",
        "assoc": cache.ways,
        "tag_latency": 1,
        "data_latency": 1,
        "response_latency": 1 + (added == 1),
        "mshrs": misses + (prefetch_lines > 0),  # gem5 keeps the last one from a prefetch
        "demand_mshr_reserve": 0,
        "tgts_per_mshr": 16,
    }
    prefetcher = {
        "degree": prefetch_lines,
        "prefetch_on_access": False,
        "prefetch_on_pf_hit": True,
        "cache_snoop": True,
        "page_bytes": "4GiB",  # so that a stream goes on from page to page
    }
    return {
        "cache": parameters,
        "prefetcher": prefetcher if prefetch_lines else None,
        "delay_ticks": max(0, added - 1) * _clock_ticks(core),  # a delay costs one cycle more
    }


def _caches(core: CoreSettings) -> dict[str, Any]:
    by_default = core.out_of_order.misses_in_flight if core.out_of_order else 1
    stated = {name: core.setting(f"{name}.misses_in_flight") for name in ("l1i", "l1d")}
    first_level = {n: _cache(core, n, _least_miss(core), stated[n] or by_default) for n in stated}
    misses = sum(level["cache"]["mshrs"] for level in first_level.values())
    return first_level | {"l2": core.l2 and _cache(core, "l2", LEAST_L2_MISS, misses)}


def gem5_parameters(core: CoreSettings, isa: Isa, timed: bool = True) -> dict[str, Any]:
    """What gem5-model/run_job.py builds. Untimed, that is the atomic CPU."""
    vlen = core.vector_unit.vlen
    widths = {"dlen": core.vector_unit.datapath, "memory_width": _memory_width(core)}
    for name, width in widths.items():
        if vlen > 8 * width:
            raise BadInputError(
                f"on gem5, vector.{name} must be at least {vlen // 8} at this vector.vlen"
            )
    model, window = cpu_model(core) if timed else "atomic", core.out_of_order
    parameters = {
        "model": model,
        "clock_ticks": _clock_ticks(core),
        "line_bytes": _line_bytes(core),
        "vlen": vlen,
        "allows_misaligned": bool(core.misaligned),
        "decoder": widths
        | {"chaining": _chains(core), "charges_by_lmul": core.vector_unit.charges == "lmul"}
        | {"xlen": core.xlen}
        | decoder_parameters(core, isa, with_tokens=model == "minor"),
    }
    if not timed:
        return parameters
    return parameters | {
        "cpu": _o3(core, window) if window else _minor(core),
        "units": o3_units(core, isa) if window else minor_units(core, isa),
        "rename_registers": window.rename_registers if window else 0,
        "predictor_entries": core.setting("predictor.entries") or _LARGE_PREDICTOR,
        **_caches(core),
    }
