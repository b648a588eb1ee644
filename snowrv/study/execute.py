"""Measures those of a study's points that the cache lacks."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cache
from typing import Protocol

from snowrv.build.compilers import find_compiler
from snowrv.build.kernels import build_kernel
from snowrv.build.program import Program
from snowrv.errors import SnowrvError
from snowrv.measure.point import Point
from snowrv.measure.record import Record
from snowrv.measure.store import (
    Machine,
    current_key,
    point_key,
    store,
    stored,
    this_machine,
    workload_digest,
)
from snowrv.measure.timed_call import Job, job_for, time_job
from snowrv.spec.isa.loading import isa_for
from snowrv.spec.isa.model import Isa
from snowrv.study.cluster import connect
from snowrv.support.progress import log, run_all
from snowrv.workloads.catalogue import Kernel


@dataclass(frozen=True)
class Failure:
    message: str
    exit_status: int


class _Backend(Protocol):
    @property
    def threads(self) -> int | None: ...
    def machine(self, sim: str, isa: Isa) -> Machine: ...
    def time(self, machine: Machine, job: Job) -> Record: ...


class _ThisMachine:
    threads = None

    def machine(self, sim: str, isa: Isa) -> Machine:
        return this_machine(sim, isa)

    def time(self, machine: Machine, job: Job) -> Record:
        return time_job(job)


def _isa(point: Point) -> Isa:
    return isa_for(point.kernel.implementation.extensions)


def _work(point: Point) -> tuple[str, int, int]:
    return point.kernel.algorithm, point.bytes, point.streams


def require_tools(points: Sequence[Point], simulators: bool = True) -> None:
    """Raises a ToolError for the first that is missing."""
    for point in {(point.sim, point.compiler, _isa(point)): point for point in points}.values():
        _ = find_compiler(point.compiler).find(_isa(point)).path
        if simulators:
            this_machine(point.sim, _isa(point))


def _build(choice: tuple[Kernel, str]) -> Program | Failure:
    try:
        return build_kernel(choice[0], choice[1])
    except SnowrvError as error:
        return Failure(str(error), error.exit_status)


def _execute(points: Sequence[Point], backend: _Backend) -> list[str | Failure]:
    machine = cache(backend.machine)
    machines = [machine(point.sim, _isa(point)) for point in points]
    choices = list(dict.fromkeys((point.kernel, point.compiler) for point in points))
    programs = dict(zip(choices, run_all("Building kernels", _build, choices), strict=True))
    keys: list[str | Failure] = []
    workloads = cache(workload_digest)
    wanted: dict[str, tuple[Point, Program, Machine]] = {}
    for point, on in zip(points, machines, strict=True):
        program = programs[point.kernel, point.compiler]
        if isinstance(program, Failure):
            keys.append(program)
        else:
            keys.append(key := point_key(point, program, on, workloads(point.kernel.workload)))
            wanted[key] = point, program, on

    def measure(key: str) -> str | Failure:
        point, program, on = wanted[key]
        try:
            return store(key, backend.time(on, job_for(point, program)), point.kernel.workload)
        except SnowrvError as error:
            return Failure(str(error), error.exit_status)

    current = {key: current_key(key, each[0].kernel.workload) for key, each in wanted.items()}
    # Points with the same work go together, so that the host reference runs once for them.
    missing = sorted(
        (key for key in wanted if not stored(current[key])), key=lambda key: _work(wanted[key][0])
    )
    log(f"{len(wanted) - len(missing):,} of {len(wanted):,} points are cached")
    measured = run_all("Measuring", measure, missing, backend.threads)
    found = {**current, **dict(zip(missing, measured, strict=True))}
    return [found[key] if isinstance(key, str) else key for key in keys]


def _fastest(keys: list[str | Failure]) -> str | Failure:
    """A failure stands, since that kernel might have been the fastest."""

    def cycles(key: str | Failure) -> int:
        record = isinstance(key, str) and stored(key)
        return record.cycles if record else 0

    return min(keys, key=cycles) if keys[1:] else keys[0]


def execute(points: Sequence[Point], scheduler: str | None = None) -> list[str | Failure]:
    """For each point, its key in the cache or why it has none."""
    require_tools(points, simulators=not scheduler)
    with connect(scheduler) if scheduler else nullcontext(_ThisMachine()) as backend:
        keys = iter(_execute([each for point in points for each in point.each], backend))
    return [_fastest([next(keys) for _ in point.kernel.each]) for point in points]
