"""Part of a timed call, instruction by instruction."""

from dataclasses import replace

from pydantic import BaseModel

from snowrv.build.functions import functions_named
from snowrv.build.kernels import build_kernel
from snowrv.build.program import Program
from snowrv.errors import BadInputError
from snowrv.measure.point import Point
from snowrv.measure.timed_call import run_timed, with_fastest_kernel
from snowrv.measure.warm_up import plan_calls
from snowrv.sim.outcome import CallReport, Step
from snowrv.sim.registry import DEFAULT_SIMULATOR
from snowrv.support.documents import Format1
from snowrv.workloads.calls import Window

MAX_STEPS = 100_000


class Stall(BaseModel, frozen=True):
    cause: str
    cycles: int
    index: int | None  # of the instruction that it waited for
    text: str | None


class Awaited(BaseModel, frozen=True):
    cause: str
    index: int
    text: str


class TracedInstruction(BaseModel, frozen=True):
    """docs/formats.md explains each field."""

    index: int
    place: str
    text: str
    dispatch: int | None = None
    issue: int
    queued: int = 0
    holds: int
    done: int
    commit: int | None = None
    cycles: int
    stalls: list[Stall]
    awaited: list[Awaited] = []
    lanes: list[str]
    addresses: list[str]


class Trace(BaseModel, frozen=True):
    format: Format1 = 1
    title: str
    cycles: int
    cycles_before: int
    cycles_after: int
    verified: bool = True
    instructions: list[TracedInstruction]

    @property
    def summary(self) -> str:
        shown = sum(step.cycles for step in self.instructions)
        return (
            f"{self.cycles_before:,} cycles before + {shown:,} in these {len(self.instructions):,} "
            f"instructions + {self.cycles_after:,} after = {self.cycles:,} cycles"
        )


def traced_instructions(program: Program, report: CallReport) -> list[TracedInstruction]:
    texts = {site.pc: " ".join(site.text.split()) for site in report.profile}

    def stall(step: Step, cause: str, cycles: int) -> Stall:
        producer = step.waited_for.get(cause)
        index, text = (producer.index, texts[producer.pc]) if producer else (None, None)
        return Stall(cause=cause, cycles=cycles, index=index, text=text)

    def describe(step: Step) -> TracedInstruction:
        return TracedInstruction(
            index=step.index,
            place=program.describe(step.pc),
            text=texts[step.pc],
            dispatch=step.dispatch,
            issue=step.issue,
            queued=step.start - step.issue,
            holds=step.unit_free - step.start,
            done=step.ready,
            commit=step.commit,
            cycles=step.cycles,
            stalls=[stall(step, cause, cycles) for cause, cycles in step.stalls.items() if cycles],
            awaited=[
                Awaited(cause=cause, index=producer.index, text=texts[producer.pc])
                for cause, producer in step.waited_for.items()
                if not step.stalls[cause]
            ],
            lanes=[f"{lane:0{step.sew // 4}x}" for lane in step.vector_result],
            addresses=[f"{address:#x}" for address in step.addresses],
        )

    return [describe(step) for step in report.trace]


def trace_of(point: Point, function: str | None, skip: int, count: int, seed: int = 0) -> Trace:
    if point.sim != DEFAULT_SIMULATOR:
        raise BadInputError(f"only --sim {DEFAULT_SIMULATOR} can trace")
    point = with_fastest_kernel(point)
    program, (*earlier, timed) = build_kernel(point.kernel, point.compiler), plan_calls(point, seed)
    named = functions_named(function, program.functions) if function else ()
    start = min(named, key=lambda each: each.name != function).address if named else 0
    window = Window(start, skip, count)
    calls = [*earlier, replace(timed, traced=window)]
    report = run_timed(point, calls).report.calls[-1]
    if not report.trace:
        reached = not start or any(site.pc == window.start for site in report.profile)
        raise BadInputError(
            f"--skip {skip} is past the call's {report.totals.instructions:,} instructions"
            if reached
            else f"this call never reaches {function}; `snowrv profile` lists those that it does"
        )
    instructions, before = traced_instructions(program, report), report.trace[0].cycles_before
    return Trace(
        title=point.title,
        verified=not program.is_whole,
        cycles=report.totals.cycles,
        cycles_before=before,
        cycles_after=report.totals.cycles - before - sum(step.cycles for step in instructions),
        instructions=instructions,
    )
