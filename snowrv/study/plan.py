"""The points that a study asks for."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

from snowrv.build.compilers import DEFAULT_COMPILER, defines_in
from snowrv.errors import BadInputError, choose
from snowrv.measure.axes import AXES, axes_of
from snowrv.measure.point import Point
from snowrv.measure.recorded import RECORDED_SIMULATORS
from snowrv.sim.registry import DEFAULT_SIMULATOR, simulator
from snowrv.spec.core import Core
from snowrv.spec.core_files import changed_core, is_path, load_core, parse_overrides
from snowrv.study.format import Axes, Budget, Series, Study
from snowrv.study.quantities import label
from snowrv.study.validate import check_selections, check_views
from snowrv.support import migrations
from snowrv.support.documents import read, validate
from snowrv.support.locations import place
from snowrv.synth.latencies import hardware_settings
from snowrv.workloads.baselines import baselines_of
from snowrv.workloads.catalogue import (
    Kernel,
    catalogue,
    find_workload,
    implementations,
    kernel_names,
    kernels_of,
    named_kernels,
)
from snowrv.workloads.invocation import Invocation, invocation_in
from snowrv.workloads.mixes import PacketMix, sized
from snowrv.workloads.programs import PROGRAM, whole_program

MAX_POINTS = 100_000
_OWN_KEYS = {*AXES, *Series.model_fields}  # any other key of a point is a core setting

Values = dict[str, Any]  # of each axis, and of each core setting that the study names


@dataclass(frozen=True, slots=True)
class Entry:
    values: Values
    point: Point
    row: int | None  # which combination of the axes; None if it is there only as a baseline
    baselines: tuple[int, ...] = ()  # the entries whose fastest is its baseline


@dataclass(frozen=True)
class Plan:
    name: str
    study: Study
    rows: list[Values]  # the combinations of the axes
    entries: list[Entry]
    settings: list[str]  # the core settings that it names
    sim: str
    unfit: list[str]  # why each kernel that a core cannot run is left out

    def is_recorded(self, entry: Entry) -> bool:
        """Whether its figures come from the committed results."""
        sim = entry.point.sim
        return self.study.recorded and sim in RECORDED_SIMULATORS and sim != self.sim

    @property
    def axes(self) -> list[str]:
        return [*AXES, *self.settings]

    def names_of(self, entry: Entry) -> Values:
        """Its value on each axis, as the study spells it."""
        point, given = entry.point, entry.values
        spelled = {
            "impl": given["impl"],
            "series": given.get("series", ""),
            "compiler": given.get("compiler", DEFAULT_COMPILER),
            "bytes": point.mix.name if point.mix else given.get("bytes"),
            "size": given.get("size", point.size or None),
            "streams": given.get("streams"),
            "defines": " ".join(given.get("defines", ())),
        }
        settings = {key: point.core.settings.setting(key) for key in self.settings}
        return dict.fromkeys(AXES) | point.names | spelled | settings

    @property
    def to_measure(self) -> list[Point]:
        return [entry.point for entry in self.entries if not self.is_recorded(entry)]


def _lists(study: Study, axes: Axes, algorithm: str) -> dict[str, list[Any]]:
    unswept = {"set", "label", "defines", "baseline", "latencies"}
    lists = axes.model_dump(exclude=unswept, exclude_none=True) | axes.set
    is_program = study.program(algorithm) is not None
    impls = [PROGRAM] if is_program else axes.impl or list(kernels_of(algorithm))
    lists |= {"algorithm": [algorithm], "impl": impls}
    lists |= {"series": [axes.label]} if axes.label else {}
    lists |= {"latencies": [axes.latencies]} if axes.latencies else {}
    unused = {"bytes", "size", "streams"}
    if not (is_program or (workload := find_workload(algorithm)).repeats):
        has = {"bytes": workload.has_message, "size": bool(workload.usual_dimensions)}
        unused = {axis for axis, is_used in has.items() if not is_used}
    ordered = {"algorithm": lists["algorithm"], "impl": lists["impl"]} | lists
    return {
        axis: list(dict.fromkeys(values)) for axis, values in ordered.items() if axis not in unused
    }


def _changes(series: Series) -> Values:
    own = series.model_dump(exclude={"label", "set", "defines"}, exclude_none=True)
    return own | series.set | {"series": series.label}


@dataclass
class _Planner:
    study: Study
    folder: Path
    sim: str
    entries: list[Entry] = field(default_factory=list)
    found: dict[tuple[Any, ...], int] = field(default_factory=dict)
    unfit: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.mixes = {
            name.strip().lower(): PacketMix(name=name, sizes=(*sizes,))
            for name, sizes in self.study.mixes.items()
        }
        self.core, self.kernel_names = cache(self._core), kernel_names()
        self.invocation = cache(self._invocation)

    def _core(
        self, name: str, overrides: tuple[str, ...], sboxes: str | None, latencies: str | None
    ) -> Core:
        core = load_core(name, overrides, self.folder)
        if implied := hardware_settings(core.settings, sboxes == "field", latencies):
            core = changed_core(core, implied | parse_overrides(overrides))
        # A file is known by its stem, unless that would be another core's name too.
        stems = [Path(other).stem if is_path(other) else other for other in self.study.cores]
        return replace(core, name=name) if stems.count(core.name) > 1 else core

    def _kernels(self, algorithm: str, core: Core) -> dict[str, Kernel]:
        if not (program := self.study.program(algorithm)):
            return named_kernels(algorithm)
        files = [self.folder / name for name in program.files]
        invocation = self.invocation(algorithm)
        return {PROGRAM: whole_program(files, core, program.function, invocation, algorithm)}

    def _invocation(self, algorithm: str) -> Invocation:
        program = self.study.program(algorithm)
        assert program
        return invocation_in(self.folder, **program.model_dump(exclude={"files", "function"}))

    def point(self, values: Values, is_asked_for: bool) -> Point | None:
        """None if the algorithm lacks the implementation, or the core cannot run that."""
        impl = "-".join(filter(None, [values["impl"], values.get("variant")]))
        overrides = tuple(f"{key}={value}" for key, value in values.items() if key not in _OWN_KEYS)
        core = self.core(values["core"], overrides, values.get("sboxes"), values.get("latencies"))
        kernels = self._kernels(values["algorithm"], core)
        if impl not in self.kernel_names:
            choose("implementation", impl, {**implementations(), **kernels})
        plain = {*axes_of("work")} - {"algorithm", "bytes"}
        work: Values = {key: value for key, value in values.items() if key in plain}
        work |= sized(values["bytes"], self.mixes) if "bytes" in values else {}
        defines = (f"-D{name}" for name in values.get("defines", ()))
        work["compiler"] = " ".join([values.get("compiler", DEFAULT_COMPILER), *defines])
        work |= {"sim": values.get("sim", self.sim), "select": values.get("select", "")}
        if impl not in kernels:
            return None
        if problem := kernels[impl].why_unfit(core):
            if is_asked_for:
                self.unfit.append(problem)
            return None
        return Point(kernels[impl], core, **work)

    def add(self, values: Values, row: int | None) -> int | None:
        """The entry's index. A baseline that the study already has is not added again."""
        point = self.point(values, is_asked_for=row is not None)
        if not point:
            return None
        identity = point.identity
        if row is None and identity in self.found:
            return self.found[identity]
        self.entries.append(Entry(values, point, row))
        self.found.setdefault(identity, len(self.entries) - 1)
        return len(self.entries) - 1

    def _labelled(self, label: str, row: Values) -> Values:
        """The row as that series does it, or as the first axes with that label fix it."""
        for series in self.study.series:
            if series.label == label:
                return _in_series(row, series)
        axes = next(axes for axes in self.study.axes if axes.label == label)
        lists = _lists(self.study, axes, row["algorithm"])
        fixed = {axis: values[0] for axis, values in lists.items() if len(values) == 1}
        kept = {axis: value for axis, value in row.items() if axis in lists}
        return kept | fixed | {"defines": axes.defines}

    def _baselines(self, entry: Entry, row: Values, axes: Axes) -> Iterator[Values]:
        first_series = {"series": [self.study.series[0].label]} if self.study.series else {}
        wanted = axes.baseline or self.study.baseline or first_series
        for choice in product(*wanted.values()) if wanted else ():
            changes: Values = dict(zip(wanted, choice, strict=True))
            changes |= {"defines": str(changes["defines"]).split()} if "defines" in changes else {}
            values = self._labelled(changes["series"], row) if "series" in changes else entry.values
            yield values | ({"variant": None} if "impl" in changes else {}) | changes

    def add_baselines(self, rows: list[tuple[Values, Axes]]) -> None:
        speedups = [
            each for name, each in catalogue().speedups.items() if name in self.study.quantities
        ]
        for index, entry in enumerate(self.entries[:]):
            assert entry.row is not None
            found = (self.add(each, None) for each in self._baselines(entry, *rows[entry.row]))
            baselines = tuple(added for added in found if added is not None)
            self.entries[index] = replace(entry, baselines=baselines)
            point = entry.point
            wanted = {
                impl
                for each in speedups
                for impl in baselines_of(each, point.kernel.algorithm, point.core)
            }
            # Defines may change the work, so a baseline is built with them too.
            compiler = " ".join([DEFAULT_COMPILER, *defines_in(point.compiler)])
            for impl in sorted(wanted):
                plain = {"impl": impl, "variant": None, "compiler": compiler, "defines": ()}
                self.add(entry.values | plain | {"select": ""}, None)


def _in_series(row: Values, series: Series) -> Values:
    return row | _changes(series) | {"defines": [*row.get("defines", ()), *series.defines]}


def _plan(study: Study, path: Path, sim: str) -> Plan:
    planner, rows = _Planner(study, path.parent, sim), list[tuple[Values, Axes]]()
    where: tuple[str | int, ...] = ("axes",)
    try:
        lists = [
            (n, axes, _lists(study, axes, name))
            for n, axes in enumerate(study.axes)
            for name in axes.algorithm
        ]
        count = sum(math.prod(map(len, values.values())) for *_, values in lists) * len(
            study.series or [0]
        )
        if count > MAX_POINTS:
            raise BadInputError(f"{count:,} is past the limit of {MAX_POINTS:,} points; split it")
        for number, axes, values in lists:
            for choice in product(*values.values()):
                row = dict(zip(values, choice, strict=True))
                row |= {"defines": axes.defines} if axes.defines else {}
                where = ("axes", number)
                if not study.series:
                    planner.add(row, len(rows))
                for series in study.series:
                    planner.add(_in_series(row, series), len(rows))
                rows.append((row, axes))
        where = ("baseline",)
        planner.add_baselines(rows)
        if not planner.entries:
            lacking = "none of its algorithms has any of its implementations"
            raise BadInputError(next(iter(planner.unfit), lacking))
    except BadInputError as error:
        raise BadInputError(f"{place(path, *where)}: {error}") from error
    named = (key for entry in planner.entries for key in entry.values if key not in _OWN_KEYS)
    settings, unfit = list(dict.fromkeys(named)), list(dict.fromkeys(planner.unfit))
    return Plan(path.stem, study, [row for row, _ in rows], planner.entries, settings, sim, unfit)


def _refuse_shared_names(plan: Plan, path: Path) -> None:
    """Tables and plots place a point by its names, so one of two that shared them would be lost."""
    seen: dict[tuple[Any, ...], Point] = {}
    for entry in (entry for entry in plan.entries if entry.row is not None):
        names = plan.names_of(entry)
        if seen.setdefault((*names.values(),), entry.point).identity != entry.point.identity:
            raise BadInputError(f"{path}: two different points are both {label(names)}; label them")


def _require_searchable(plan: Plan, budget: Budget, where: str) -> None:
    points = [entry.point for entry in plan.entries if entry.row is not None]
    if len({point.core.sha256 for point in points}) > 1:
        raise BadInputError(f"{where}: a search starts from one core, and the study has several")
    if budget.widths and not points[0].core.settings.vector:
        raise BadInputError(f"{where}: it has widths, but its core has no vector unit")
    if not all(sum(point.sizes) for point in points):
        raise BadInputError(f"{where}: designs are ranked by Gbit/s, so all work must have bytes")
    if any(point.sim != DEFAULT_SIMULATOR for point in points):
        raise BadInputError(f"{where}: only the cycle model can time a unit that is narrow")


def plan_study(path: Path, sim: str = DEFAULT_SIMULATOR) -> Plan:
    """`sim` serves each point that names no simulator."""
    simulator(sim).require_timing()
    study = validate(Study, migrations.study(read(path, "TOML")), path)
    check_views(study, path)
    plan = _plan(study, path, sim)
    _refuse_shared_names(plan, path)
    if study.budget:
        _require_searchable(plan, study.budget, place(path, "budget"))
    check_selections(
        study, (plan.names_of(entry) for entry in plan.entries if entry.row is not None), path
    )
    return plan
