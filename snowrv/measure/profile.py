"""A timed call's cycles, by function and by instruction."""

from collections.abc import Iterator, Sequence

from pydantic import BaseModel

from snowrv.errors import choose
from snowrv.measure.point import Point
from snowrv.measure.timed_call import run_checked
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
    functions: dict[str, FunctionProfile]  # the costliest first

    def _by_function(self) -> Iterator[str]:
        width = max(8, *map(len, self.functions))
        yield f"{'function':<{width}} {'cycles':>12}  share {'instructions':>13}"
        for name, it in self.functions.items():
            share = it.cycles / self.cycles
            yield f"{name:<{width}} {it.cycles:>12,} {share:6.1%} {it.instructions:>13,}"

    def _annotated(self, name: str) -> Iterator[str]:
        lines = choose("function", name, self.functions).lines
        width, most = max(len(it.text) for it in lines), max(1, *(it.cycles for it in lines))
        yield from (
            "",
            f"{name}:",
            f"offset {'instruction':<{width}} {'runs':>9} {'cycles':>10}  each",
        )
        for it in lines:
            costs = f"{it.count:>9,} {it.cycles:>10,} {it.cycles / it.count:5.1f}"
            bar = "#" * round(_BAR_WIDTH * it.cycles / most)
            yield f"{it.offset:>#6x} {it.text:<{width}} {costs} {bar}".rstrip()

    def as_text(self, annotate: Sequence[str]) -> str:
        names = annotate or list(self.functions)[:1]
        heading = [
            f"{self.title}: {self.cycles:,} cycles; output checked",
            "Each instruction is charged with the cycles since the one before it issued.",
            "",
        ]
        annotated = (line for name in names for line in self._annotated(name))
        return "\n".join([*heading, *self._by_function(), *annotated])


def profile_of(point: Point) -> Profile:
    outcome = run_checked(point.kernel, point.core, plan_calls(point), point.compiler, point.sim)
    timed, lines = outcome.report.calls[-1], dict[str, list[Line]]()
    for site in sorted(timed.profile, key=lambda it: it.pc):
        function = outcome.program.function_at(site.pc)
        name, start = (function.name, function.address) if function else ("(no symbol)", 0)
        text = " ".join(site.text.split())
        line = Line(offset=site.pc - start, text=text, count=site.count, cycles=site.cycles)
        lines.setdefault(name, []).append(line)
    functions = {
        name: FunctionProfile(
            cycles=sum(it.cycles for it in ran), instructions=sum(it.count for it in ran), lines=ran
        )
        for name, ran in lines.items()
    }
    by_cost = dict(sorted(functions.items(), key=lambda item: -item[1].cycles))
    return Profile(title=point.title, cycles=timed.totals.cycles, functions=by_cost)
