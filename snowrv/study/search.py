"""Measures every design that a budget's choices allow, on all of a study's work.

Each kernel first runs on the bare core, which shows the families that it needs. A design is then
some of those together, and on each work it runs the fastest kernel that it can.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from snowrv.errors import BadInputError
from snowrv.measure.axes import AXES, axes_of
from snowrv.measure.point import Point
from snowrv.measure.record import Record, fastest
from snowrv.measure.store import stored
from snowrv.study.designs import Design, DesignSpace
from snowrv.study.execute import Failure, execute
from snowrv.study.format import AREAS, Budget
from snowrv.study.plan import Plan
from snowrv.study.quantities import label
from snowrv.synth.results import Synthesis

MAX_DESIGNS = 20_000


@dataclass(frozen=True)
class Candidate:
    design: Design
    areas: dict[str, float]
    records: dict[str, Record]  # by work

    def values(self, quantity: str) -> list[float]:
        """An area, or a rate on each work."""
        if quantity in AREAS:
            return [self.areas[quantity]]
        records = self.records.values()
        if quantity == "gbit_per_s":
            return [record.mbit_per_s / 1000 for record in records]
        return [getattr(record, quantity) for record in records]

    @property
    def kge(self) -> float:
        return self.areas["pipelined_kge"]

    @property
    def gbit_per_s(self) -> float:
        """On its slowest work."""
        return min(self.values("gbit_per_s"))

    def meets(self, budget: Budget) -> bool:
        within = (max(self.values(name)) <= most for name, most in budget.at_most.items())
        return all(within) and all(
            min(self.values(name)) >= least for name, least in budget.at_least.items()
        )


@dataclass(frozen=True)
class Search:
    budget: Budget
    candidates: list[Candidate]  # from the smallest, and of equals from the fastest
    synthesis: Synthesis
    failures: list[Failure]

    @property
    def best(self) -> Candidate | None:
        fitting = [each for each in self.candidates if each.meets(self.budget)]
        by_speed = max(fitting, key=lambda each: each.gbit_per_s, default=None)
        return by_speed if self.budget.seeks_speed else next(iter(fitting), None)

    @property
    def front(self) -> list[Candidate]:
        """Each is faster than every smaller one."""
        front = self.candidates[:1]
        for each in self.candidates:
            if each.gbit_per_s > front[-1].gbit_per_s:
                front.append(each)
        return front

    @property
    def records(self) -> list[Record]:
        found = (record for each in self.candidates for record in each.records.values())
        return list({id(record): record for record in found}.values())


@dataclass(frozen=True)
class _Option:
    """A kernel that can do one work at one width."""

    work: str
    width: int | None
    point: Point
    families: frozenset[str]


class _Searcher:
    def __init__(self, plan: Plan, budget: Budget, scheduler: str | None) -> None:
        entries = [entry for entry in plan.entries if entry.row is not None]
        self.space, self._scheduler = DesignSpace(entries[0].point.core, budget), scheduler
        self.failures: list[Failure] = []
        names = [plan.names_of(entry) for entry in entries]
        varying = [
            axis
            for axis in axes_of("work")
            if not AXES[axis].words or len({each[axis] for each in names}) > 1
        ]
        self._kernels = [
            (label({axis: name[axis] for axis in varying}), point)
            for name, entry in zip(names, entries, strict=True)
            for point in entry.point.each
        ]
        self.works = list(dict.fromkeys(work for work, _ in self._kernels))

    def _measure(self, points: Sequence[Point]) -> list[Record | None]:
        keys = execute(points, self._scheduler)
        self.failures += dict.fromkeys(key for key in keys if isinstance(key, Failure))
        return [stored(key) if isinstance(key, str) else None for key in keys]

    def options(self) -> list[_Option]:
        trials = [
            (work, width, replace(point, core=self.space.bare_core(width)))
            for width in self.space.widths
            for work, point in self._kernels
        ]
        records = self._measure([point for *_, point in trials])
        needs = (self.space.families_of(record.added) if record else None for record in records)
        pairs = zip(trials, needs, strict=True)
        return [_Option(*trial, need) for trial, need in pairs if need is not None]

    def designs(self, options: Sequence[_Option]) -> Iterator[Design]:
        """No design has a family that none of its work would use."""
        for width in self.space.widths:
            sets = {frozenset[str]()}
            for work in self.works:
                own = {
                    each.families for each in options if (each.work, each.width) == (work, width)
                }
                sets = {chosen | families for chosen in sets for families in own}
            for families in sorted(sets, key=sorted):
                yield from self.space.designs(families, width)

    def candidates(
        self, designs: Sequence[Design], options: Sequence[_Option]
    ) -> Iterator[Candidate]:
        """A kernel sees only its own families, so many designs share one measurement of it."""
        runs = {
            design: [
                (index, self.space.in_effect(design.only(option.families)))
                for index, option in enumerate(options)
                if option.width == design.width and option.families <= design.families
            ]
            for design in designs
        }
        distinct = list(dict.fromkeys(run for each in runs.values() for run in each))
        points = [
            replace(options[index].point, core=self.space.core(part)) for index, part in distinct
        ]
        records = dict(zip(distinct, self._measure(points), strict=True))
        for design, own in runs.items():
            by_work = defaultdict[str, list[Record]](list)
            for run in own:
                by_work[options[run[0]].work] += filter(None, [records[run]])
            if all(by_work[work] for work in self.works):
                chosen = {work: fastest(by_work[work]) for work in self.works}
                yield Candidate(design, self.space.areas(design), chosen)


def search(plan: Plan, budget: Budget, scheduler: str | None = None) -> Search:
    searcher = _Searcher(plan, budget, scheduler)
    options = searcher.options()
    designs = list(islice(searcher.designs(options), MAX_DESIGNS + 1))
    if len(designs) > MAX_DESIGNS:
        raise BadInputError(
            f"the budget allows over {MAX_DESIGNS:,} designs; give it fewer choices"
        )
    found = sorted(
        searcher.candidates(designs, options), key=lambda each: (each.kge, -each.gbit_per_s)
    )
    return Search(budget, found, searcher.space.synthesis, searcher.failures)
