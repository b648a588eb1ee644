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
LEAST_LOAD = 2

# The nearest that gem5 has to a core without a predictor or a cache, which never misses.
_LARGE_PREDICTOR = 1 << 16
_LARGE_CACHE = Cache(size_kib=16384, ways=16, line_bytes=64, miss_cycles=0)


def cpu_model(core: CoreSettings) -> str:
    return "o3" if core.out_of_order else "minor"


def _line_bytes(core: CoreSettings) -> int:
    return (core.l1d or core.l1i or _LARGE_CACHE).line_bytes


def unexpressed(core: CoreSettings) -> Iterator[str]:
    model, line = cpu_model(core), _line_bytes(core)
    least = {"predictor.miss_cycles": LEAST_BRANCH_MISS[model]}
    least |= dict.fromkeys(["l1i.miss_cycles", "l1d.miss_cycles"], LEAST_CACHE_MISS)
    least |= dict.fromkeys(["latency.load", "vector.latency.load"], LEAST_LOAD)
    for key, cycles in least.items():
        if (value := core.setting(key)) is None:
            yield f"no [{key.partition('.')[0]}]: gem5 gets a large one, which can still miss"
        elif value < cycles:
            yield f"{key} = {value}: gem5 takes at least {cycles}"
    if core.l1i and core.l1i.line_bytes != line:
        yield f"l1i.line_bytes = {core.l1i.line_bytes}: gem5 has one line size, {line}"
    if core.l1d and core.l1d.crossing_cycles != 1:
        yield f"l1d.crossing_cycles = {core.l1d.crossing_cycles}: gem5 makes a second access"
    if core.vector.datapath > 8 * line:
        yield f"vector.dlen = {core.vector.dlen}: gem5's port moves one line at a time"
    for name, count in core.units if model == "minor" else ():
        if name != "memory" and 1 < count < core.issue_width:
            yield f"units.{name} = {count}: MinorCPU can have one, or as many as issue_width"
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
        "executeLSQStoreBufferSize": 16,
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


def _cache(cache: Cache | None, core: CoreSettings) -> dict[str, Any]:
    cache = cache or _LARGE_CACHE
    return {
        "size": f"{cache.size_kib}KiB",
        "assoc": cache.ways,
        "tag_latency": 1,
        "data_latency": 1,
        "response_latency": 1 + max(0, cache.miss_cycles - LEAST_CACHE_MISS),
        "mshrs": core.out_of_order.misses_in_flight if core.out_of_order else 1,
        "tgts_per_mshr": 16,
    }


def gem5_parameters(core: CoreSettings, isa: Isa, timed: bool = True) -> dict[str, Any]:
    """What gem5-model/run_job.py builds. Untimed, that is the atomic CPU."""
    vlen, dlen = core.vector.vlen, core.vector.datapath
    if vlen > 8 * dlen:
        raise BadInputError(
            f"on gem5, vector.dlen must be at least {vlen // 8} at this vector.vlen"
        )
    model, window = cpu_model(core) if timed else "atomic", core.out_of_order
    parameters = {
        "model": model,
        "clock_ticks": round(1e6 / core.clock_mhz),
        "line_bytes": _line_bytes(core),
        "vlen": vlen,
        "decoder": {"dlen": dlen, "chaining": model == "o3"}
        | decoder_parameters(core, isa, with_tokens=model == "minor"),
    }
    if not timed:
        return parameters
    return parameters | {
        "cpu": _o3(core, window) if window else _minor(core),
        "units": o3_units(core, isa) if window else minor_units(core, isa),
        "rename_registers": window.rename_registers if window else 0,
        "predictor_entries": core.predictor.entries if core.predictor else _LARGE_PREDICTOR,
        "l1i": _cache(core.l1i, core),
        "l1d": _cache(core.l1d, core),
    }
