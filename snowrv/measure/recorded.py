"""The results that are committed, for people who lack the simulator that made them."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from snowrv.build.kernels import build_kernel
from snowrv.build.program import Program
from snowrv.measure.axes import AXES
from snowrv.measure.point import Point
from snowrv.measure.record import Record, fastest, load_results
from snowrv.measure.timed_call import heading
from snowrv.measure.warm_up import plan_calls
from snowrv.sim.protocol import RecordedSimulator
from snowrv.sim.registry import SIMULATORS
from snowrv.support import paths, workspace
from snowrv.support.files import write_whole
from snowrv.workloads.catalogue import Kernel

RECORDED_SIMULATORS = {
    name: sim for name, sim in SIMULATORS.items() if isinstance(sim, RecordedSimulator)
}
_WORK = [*(name for name in AXES if name in Record.model_fields), "packet_mix", "kernel"]


def _file(sim: str) -> Path:
    return paths.RECORDED / f"{sim}.json"


def _work(fields: Mapping[str, Any]) -> tuple[Any, ...]:
    return tuple(fields[name] for name in _WORK)


def recorded_results(sim: str) -> list[Record]:
    return load_results(_file(sim))


@cache
def _by_work(sim: str) -> dict[tuple[Any, ...], dict[str, Record]]:
    """And then by the digest of the core, since a study may change its settings."""
    found: dict[tuple[Any, ...], dict[str, Record]] = {}
    for record in recorded_results(sim):
        found.setdefault(_work(dict(record)), {})[record.provenance.core_sha256] = record
    return found


def _of_one_kernel(point: Point) -> Record | None:
    """Without one for this very core, it is the first for a core of that name, and so is stale."""
    by_core = _by_work(point.sim).get(_work(heading(point)), {})
    return by_core.get(point.core.sha256) or next(iter(by_core.values()), None)


def recorded_for(point: Point) -> Record | None:
    records = list(filter(None, map(_of_one_kernel, point.each)))
    return fastest(records) if len(records) == len(point.each) else None


@workspace.read_once
def _built() -> Callable[[Kernel, str], Program]:
    return cache(build_kernel)


def why_stale(point: Point) -> str | None:
    """What has changed since any of the point's kernels was recorded, if anything."""
    for each in point.each:
        if not (record := recorded_for(each)):
            return "the study"
        program = _built()(each.kernel, each.compiler)
        sim = RECORDED_SIMULATORS[each.sim]
        if why := sim.why_stale(record, program, each.core, plan_calls(each)):
            return why
    return None


def write_recorded(sim: str, records: Iterable[Record]) -> None:
    """A line each."""
    lines = dict.fromkeys(RECORDED_SIMULATORS[sim].abridged(r).model_dump_json() for r in records)
    write_whole(_file(sim), '{"format": 1, "records": [\n' + ",\n".join(lines) + "\n]}\n")
    _by_work.cache_clear()
