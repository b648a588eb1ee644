"""A timed call's cycles, by function and by instruction."""

from collections.abc import Iterator, Sequence

from pydantic import BaseModel

from snowrv.errors import choose
from snowrv.measure.point import Point
from snowrv.measure.record import verdict
from snowrv.measure.timed_call import run_checked, with_fastest_kernel
from snowrv.measure.warm_up import plan_calls
from snowrv.support.documents import Format1

_BAR_WIDTH = 20


class Line(BaseModel, frozen=True):
    offset: int
    text: str
    count: int
    cycles: int


class FunctionProfile(BaseModel, frozen=True):
    cycles: int
    instructions: int
    lines: list[Line]  # those that ran, by address


class Profile(BaseModel, frozen=True):
    format: Format1 = 1
    title: str
    cycles: int
    verified: bool = True
    functions: dict[str, FunctionProfile]  # the costliest first

    def _by_function(self) -> Iterator[str]:
        width = max(8, *map(len, self.functions))
        yield f"{'function':<{width}} {'cycles':>12}  share {'instructions':>13}"
        for name, function in self.functions.items():
            share = function.cycles / self.cycles
            costs = f"{function.cycles:>12,} {share:6.1%} {function.instructions:>13,}"
            yield f"{name:<{width}} {costs}"

    def _annotated(self, name: str) -> Iterator[str]:
        lines = choose("function", name, self.functions).lines
        width, most = (
            max(len(line.text) for line in lines),
            max(1, *(line.cycles for line in lines)),
        )
        yield from (
            "",
            f"{name}:",
            f"offset {'instruction':<{width}} {'runs':>9} {'cycles':>10}  each",
        )
        for line in lines:
            costs = f"{line.count:>9,} {line.cycles:>10,} {line.cycles / line.count:5.1f}"
            bar = "#" * round(_BAR_WIDTH * line.cycles / most)
            yield f"{line.offset:>#6x} {line.text:<{width}} {costs} {bar}".rstrip()

    def as_text(self, annotate: Sequence[str]) -> str:
        names = annotate or list(self.functions)[:1]
        heading = [
            f"{self.title}: {self.cycles:,} cycles; {verdict(self.verified)}",
            "Each instruction is charged with the cycles since the one before it issued.",
            "",
        ]
        annotated = (line for name in names for line in self._annotated(name))
        return "\n".join([*heading, *self._by_function(), *annotated])


def profile_of(point: Point) -> Profile:
    point = with_fastest_kernel(point)
    outcome = run_checked(point.kernel, point.core, plan_calls(point), point.compiler, point.sim)
    timed, lines = outcome.report.calls[-1], dict[str, list[Line]]()
    for site in sorted(timed.profile, key=lambda site: site.pc):
        function = outcome.program.function_at(site.pc)
        name, start = (function.name, function.address) if function else ("(no symbol)", 0)
        text = " ".join(site.text.split())
        line = Line(offset=site.pc - start, text=text, count=site.count, cycles=site.cycles)
        lines.setdefault(name, []).append(line)
    functions = {
        name: FunctionProfile(
            cycles=sum(line.cycles for line in ran),
            instructions=sum(line.count for line in ran),
            lines=ran,
        )
        for name, ran in lines.items()
    }
    by_cost = dict(sorted(functions.items(), key=lambda item: -item[1].cycles))
    cycles, verified = timed.totals.cycles, not outcome.program.is_whole
    return Profile(title=point.title, cycles=cycles, verified=verified, functions=by_cost)
