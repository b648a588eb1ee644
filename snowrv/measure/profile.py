"""A timed call's cycles, by function, by loop and by instruction."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Literal

from pydantic import BaseModel, Field

from snowrv.build.program import Program
from snowrv.build.source_lines import SourceLine, source_lines
from snowrv.measure.bounds import CHAIN, bounds_of
from snowrv.measure.point import Point
from snowrv.measure.timed_call import run_timed, with_fastest_kernel
from snowrv.measure.warm_up import plan_calls
from snowrv.sim.outcome import Needs, Site
from snowrv.spec.core import Core
from snowrv.support.documents import Format1

# As the simulator's disassembler writes the target of a branch or a jump.
RELATIVE_TARGET = re.compile(r"pc ([-+]) (\w+)$")


class Line(BaseModel, frozen=True):
    """docs/formats.md explains each field."""

    offset: int
    text: str
    count: int
    cycles: int
    stalls: dict[str, int] = {}
    target: int | None = None
    file: str | None = None
    line: int | None = None
    callee: str | None = Field(default=None, exclude=True)  # of a target in another function


class Loop(BaseModel, frozen=True):
    first: int  # the offsets of its first instruction and its last
    last: int
    iterations: int
    cycles: int
    # The rest need the cycle model. All are in cycles an iteration.
    bound: float | None = None
    bound_by: str | None = None
    limits: dict[str, float] = {}
    pipes: dict[str, float] = {}
    chain: list[int] = []  # the offsets of its instructions

    @property
    def pace(self) -> float:
        return self.cycles / self.iterations


class FunctionProfile(BaseModel, frozen=True):
    cycles: int
    instructions: int
    lines: list[Line]  # those that ran, by address
    loops: list[Loop] = []  # the innermost ones, the costliest first


class Profile(BaseModel, frozen=True):
    format: Format1 = 1
    title: str
    cycles: int
    verified: bool = True
    charged_at: Literal["issue", "commit"] = "issue"
    functions: dict[str, FunctionProfile]  # the costliest first

    @property
    def hottest_loop(self) -> tuple[str, Loop] | None:
        """With the name of its function."""
        loops = ((name, loop) for name, each in self.functions.items() for loop in each.loops)
        return max(loops, key=lambda named: named[1].cycles, default=None)


def _backward_ranges(lines: list[Line]) -> Iterator[tuple[Line, Line]]:
    """From the target of a branch that ran more than once, down to that branch."""
    by_offset = {line.offset: line for line in lines}
    for last in lines:
        first = None if last.target is None else by_offset.get(last.target)
        if first and first.offset <= last.offset and min(first.count, last.count) > 1:
            yield first, last


def _gives_way(first: Line, last: Line, other_first: Line, other_last: Line) -> bool:
    """To a busier loop inside it, or to one that it jumps back into, as a side path does."""
    if first.offset < other_first.offset:
        return other_last.offset <= last.offset and other_first.count > first.count
    return first.offset <= other_last.offset < last.offset and other_last.count > last.count


def _innermost_loops(lines: list[Line]) -> list[Loop]:
    ranges = list(_backward_ranges(lines))
    loops = [
        Loop(
            first=first.offset,
            last=last.offset,
            iterations=first.count,
            cycles=sum(line.cycles for line in lines if first.offset <= line.offset <= last.offset),
        )
        for first, last in ranges
        if not any(_gives_way(first, last, *other) for other in ranges)
    ]
    return sorted(loops, key=lambda loop: -loop.cycles)


def _with_bound(
    loop: Loop, sites: Mapping[int, Site], needs: Mapping[int, Needs], core: Core
) -> Loop:
    """`sites` are by offset."""
    body = [site for offset, site in sites.items() if loop.first <= offset <= loop.last]
    if body[-1].pc not in needs:
        return loop
    limits, pipes, chain = bounds_of(body, needs, core.settings)
    (name, bound), *_ = limits.items()
    offsets = [pc - body[0].pc + loop.first for pc in chain]
    if name == CHAIN:
        mnemonics = Counter(sites[offset].mnemonic for offset in offsets).items()
        name += " of " + ", ".join(f"{n} × {each}" if n > 1 else each for each, n in mnemonics)
    found = {"bound": bound, "bound_by": name, "limits": limits, "pipes": pipes, "chain": offsets}
    return loop.model_copy(update=found)


def _function(
    ran: list[tuple[Line, Site]], needs: Mapping[int, Needs], core: Core
) -> FunctionProfile:
    lines, sites = [line for line, _ in ran], {line.offset: site for line, site in ran}
    return FunctionProfile(
        cycles=sum(line.cycles for line in lines),
        instructions=sum(line.count for line in lines),
        lines=lines,
        loops=[_with_bound(loop, sites, needs, core) for loop in _innermost_loops(lines)],
    )


def _line(program: Program, site: Site, start: int, source: SourceLine | None) -> Line:
    text = " ".join(site.text.split())
    jump = RELATIVE_TARGET.search(text)
    target = site.pc + int(jump[1] + jump[2], 0) if jump else None
    callee = None
    if target is not None and program.function_at(target) != program.function_at(site.pc):
        callee = program.place_of(target).removesuffix("+0x0")
    return Line(
        offset=site.pc - start,
        text=text,
        count=site.count,
        cycles=site.cycles,
        stalls={cause: cycles for cause, cycles in (site.stalls or {}).items() if cycles},
        target=None if target is None or callee else target - start,
        callee=callee,
        file=str(source.file) if source else None,
        line=source.number if source else None,
    )


def profile_of(point: Point, with_sources: bool = True) -> Profile:
    point = with_fastest_kernel(point)
    *earlier, last = plan_calls(point)
    calls = [*earlier, replace(last, stalls_profiled=True)]
    outcome = run_timed(point, calls)
    program, timed = outcome.program, outcome.report.calls[-1]
    kernel, addresses = point.kernel.on(point.core), [site.pc for site in timed.profile]
    sources = source_lines(kernel, point.compiler, program, addresses) if with_sources else {}
    lines: dict[str, list[tuple[Line, Site]]] = {}
    for site in sorted(timed.profile, key=lambda site: site.pc):
        function = program.function_at(site.pc)
        name, start = (function.name, function.address) if function else ("(no symbol)", 0)
        lines.setdefault(name, []).append((_line(program, site, start, sources.get(site.pc)), site))
    needs = {each.pc: each for each in timed.needs}
    functions = {name: _function(ran, needs, point.core) for name, ran in lines.items()}
    by_cost = dict(sorted(functions.items(), key=lambda item: -item[1].cycles))
    cycles, verified = timed.totals.cycles, not program.is_whole
    return Profile(
        title=point.title,
        cycles=cycles,
        verified=verified,
        charged_at="commit" if point.core.settings.out_of_order else "issue",
        functions=by_cost,
    )
