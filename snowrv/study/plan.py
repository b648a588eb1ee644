"""The points that a study asks for."""

import json
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

from snowrv.core import Core, load_core
from snowrv.documents import load
from snowrv.errors import BadInputError, choose
from snowrv.kernels import MICRO, implementations, kernels_of
from snowrv.lines import place
from snowrv.point import IMIX, Point
from snowrv.record import PacketMix
from snowrv.report.quantities import RIVALS
from snowrv.sim.choose import require_timing
from snowrv.study.format import Axes, Series, Study
from snowrv.study.validate import AXES, SHOWN_AXES, check_selections, check_views
from snowrv.synth.area import field_latencies

MAX_POINTS = 100_000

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

    def is_recorded(self, entry: Entry) -> bool:
        """Whether its figures come from the recorded gem5 results."""
        return self.study.recorded and entry.point.sim == "gem5" and self.sim != "gem5"

    @property
    def axes(self) -> list[str]:
        return [*SHOWN_AXES, *self.settings]

    def names_of(self, entry: Entry) -> Values:
        """Its value on each axis, as the study spells it."""
        point, given = entry.point, entry.values
        return {
            "algorithm": point.kernel.algorithm,
            "impl": given["impl"],
            "series": given.get("series", ""),
            "core": point.core.name,
            "sim": point.sim,
            "compiler": given.get("compiler", "clang"),
            "bytes": point.mix.name if point.mix else given.get("bytes"),
            "streams": given.get("streams"),
            "warm": point.warm,
            "in_place": point.in_place,
        } | {key: setting_of(point.core, key) for key in self.settings}

    @property
    def to_measure(self) -> list[Point]:
        return [it.point for it in self.entries if not self.is_recorded(it)]


def setting_of(core: Core, key: str) -> Any:
    """None if the core has no such table."""
    if key.startswith("custom.latency."):
        return core.settings.custom.latency.get(key.removeprefix("custom.latency."))
    value: Any = core.settings
    for name in key.split("."):
        value = getattr(value, name, None)
    return value


def _lists(axes: Axes, algorithm: str) -> dict[str, list[Any]]:
    lists = (
        axes.model_dump(exclude={"set", "label", "defines", "baseline"}, exclude_none=True)
        | axes.set
    )
    lists |= {"algorithm": [algorithm], "impl": axes.impl or list(kernels_of(algorithm))}
    lists |= {"series": [axes.label]} if axes.label else {}
    unused = ("bytes", "streams") if algorithm == MICRO else ()
    ordered = {"algorithm": lists["algorithm"], "impl": lists["impl"]} | lists
    return {axis: list(dict.fromkeys(it)) for axis, it in ordered.items() if axis not in unused}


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

    def __post_init__(self) -> None:
        own = {
            name.lower(): PacketMix(name=name, sizes=(*it,))
            for name, it in self.study.mixes.items()
        }
        self.mixes = {IMIX.name: IMIX} | own
        self.core = cache(self._core)

    def _core(self, name: str, overrides: tuple[str, ...], sboxes: str | None) -> Core:
        core = load_core(name, overrides, self.folder)
        if sboxes != "field":
            return core
        slower = [f"{key}={it}" for key, it in field_latencies(core.settings).items()]
        return load_core(name, [*slower, *overrides], self.folder)

    def point(self, values: Values) -> Point | None:
        """None if the algorithm lacks the implementation."""
        impl = "-".join(filter(None, [values["impl"], values.get("variant")]))
        kernels = kernels_of(values["algorithm"])
        choose("implementation", impl, {**implementations(), **kernels})
        settings = ((key, it) for key, it in values.items() if key not in AXES)
        overrides = tuple(f"{key}={json.dumps(it)}" for key, it in settings)
        core = self.core(values["core"], overrides, values.get("sboxes"))
        work: Values = {
            key: values[key] for key in ("bytes", "streams", "warm", "in_place") if key in values
        }
        if not isinstance(size := work.get("bytes", 0), int) or isinstance(size, bool):
            work["mix"] = choose("size or packet mix", str(work.pop("bytes")).lower(), self.mixes)
        defines = (f"-D{name}" for name in values.get("defines", ()))
        work["compiler"] = " ".join([values.get("compiler", "clang"), *defines])
        work["sim"] = values.get("sim", self.sim)
        return Point(kernels[impl], core, **work) if impl in kernels else None

    def add(self, values: Values, row: int | None) -> int | None:
        """The entry's index. A baseline that the study already has is not added again."""
        point = self.point(values)
        if not point:
            return None
        work = (point.bytes, point.streams, point.mix, point.warm, point.in_place, point.compiler)
        identity = (point.kernel, point.core.name, point.core.sha256, point.sim, *work)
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
        axes = next(it for it in self.study.axes if it.label == label)
        lists = _lists(axes, row["algorithm"])
        fixed = {axis: values[0] for axis, values in lists.items() if len(values) == 1}
        return (
            {axis: it for axis, it in row.items() if axis in lists}
            | fixed
            | {"defines": axes.defines}
        )

    def _baselines(self, entry: Entry, row: Values, axes: Axes) -> Iterator[Values]:
        first_series = {"series": [self.study.series[0].label]} if self.study.series else {}
        wanted = axes.baseline or self.study.baseline or first_series
        for choice in product(*wanted.values()) if wanted else ():
            changes = dict(zip(wanted, choice, strict=True))
            values = self._labelled(changes["series"], row) if "series" in changes else entry.values
            yield values | ({"variant": None} if "impl" in changes else {}) | changes

    def add_baselines(self, rows: list[tuple[Values, Axes]]) -> None:
        rivals = [impl for name in RIVALS.keys() & self.study.quantities for impl in RIVALS[name]]
        for index, entry in enumerate(self.entries[:]):
            assert entry.row is not None
            found = (self.add(it, None) for it in self._baselines(entry, *rows[entry.row]))
            baselines = tuple(it for it in found if it is not None)
            self.entries[index] = replace(entry, baselines=baselines)
            for impl in sorted(rivals):
                plain = {"impl": impl, "variant": None, "compiler": "clang", "defines": ()}
                self.add(entry.values | plain, None)


def _in_series(row: Values, series: Series) -> Values:
    return row | _changes(series) | {"defines": [*row.get("defines", ()), *series.defines]}


def _plan(study: Study, path: Path, sim: str) -> Plan:
    planner, rows = _Planner(study, path.parent, sim), list[tuple[Values, Axes]]()
    where: tuple[str | int, ...] = ("axes",)
    try:
        lists = [
            (n, it, _lists(it, name)) for n, it in enumerate(study.axes) for name in it.algorithm
        ]
        count = sum(math.prod(map(len, it.values())) for *_, it in lists) * len(study.series or [0])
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
            raise BadInputError("none of its algorithms has any of its implementations")
    except BadInputError as error:
        raise BadInputError(f"{place(path, *where)}: {error}") from error
    named: Mapping[str, None] = {key: None for it in planner.entries for key in it.values}
    return Plan(
        path.stem,
        study,
        [row for row, _ in rows],
        planner.entries,
        [key for key in named if key not in AXES],
        sim,
    )


def plan_study(path: Path, sim: str = "spike") -> Plan:
    """`sim` serves each point that names no simulator."""
    require_timing(sim)
    study = load(Study, path, "TOML")
    check_views(study, path)
    plan = _plan(study, path, sim)
    check_selections(study, (plan.names_of(it) for it in plan.entries if it.row is not None), path)
    return plan
