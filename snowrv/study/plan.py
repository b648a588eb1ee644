"""Study files, and the points that they ask for."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, product
from pathlib import Path
from typing import Annotated, Any, Self, TypeVar

from pydantic import Field, model_validator

from snowrv.core import load_core
from snowrv.documents import Format1, Section, load
from snowrv.errors import BadInputError, choose
from snowrv.kernels import MICRO, implementations, kernels_of
from snowrv.measure import Point

MAX_POINTS = 10_000

T = TypeVar("T")
Values = Annotated[list[T], Field(min_length=1)]
Setting = bool | int | float


class Axes(Section):
    """Each combination is a row of the table."""

    algorithm: Values[str]
    impl: Values[str] | None = None
    core: Values[str] = Field(default=["inorder"])
    bytes: Values[int] = Field(default=[1500])
    streams: Values[int] = Field(default=[1])
    set: dict[str, Values[Setting]] = Field(default_factory=dict)


class Series(Section):
    """A column of the table: what it changes in every row."""

    label: str
    impl: str | None = None
    variant: str | None = None
    core: str | None = None
    sim: str | None = None
    compiler: str = "clang"
    set: dict[str, Setting] = Field(default_factory=dict)


class Study(Section):
    format: Format1
    title: str
    notes: list[str] = Field(default_factory=list)
    axes: Values[Axes]
    series: Values[Series]  # the first is the baseline

    @model_validator(mode="after")
    def _labels_differ(self) -> Self:
        if len({it.label for it in self.series}) < len(self.series):
            raise ValueError("each series needs a label of its own")
        return self


@dataclass(frozen=True)
class Row:
    values: dict[str, Any]  # of each axis
    points: dict[str, Point]  # by label, for each series that has such a kernel


@dataclass(frozen=True)
class Plan:
    study: Study
    rows: list[Row]


def _rows(axes: Axes) -> Iterator[dict[str, Any]]:
    for algorithm in axes.algorithm:
        kernels = kernels_of(algorithm)
        lists = axes.model_dump(exclude={"set"}) | axes.set
        lists |= {"algorithm": [algorithm], "impl": axes.impl or list(kernels)}
        if algorithm == MICRO:
            del lists["bytes"], lists["streams"]
        yield from (dict(zip(lists, it, strict=True)) for it in product(*lists.values()))


def _point(values: dict[str, Any], series: Series, folder: Path, sim: str) -> Point | None:
    impl = "-".join(filter(None, [series.impl or values["impl"], series.variant]))
    kernels = kernels_of(values["algorithm"])
    choose("implementation", impl, {**implementations(), **kernels})
    settings = {key: it for key, it in values.items() if key not in Axes.model_fields} | series.set
    overrides = [f"{key}={json.dumps(value)}" for key, value in settings.items()]
    core = load_core(series.core or values["core"], overrides, folder)
    if impl not in kernels:
        return None
    work = {key: values[key] for key in ("bytes", "streams") if key in values}
    return Point(kernels[impl], core, **work, compiler=series.compiler, sim=series.sim or sim)


def _plan(study: Study, folder: Path, sim: str) -> Plan:
    every_row = (values for axes in study.axes for values in _rows(axes))
    wanted = list(islice(every_row, MAX_POINTS + 1))
    if len(wanted) * len(study.series) > MAX_POINTS:
        raise BadInputError(f"more than the limit of {MAX_POINTS:,} points; split it")
    rows = []
    for values in wanted:
        found = {it.label: _point(values, it, folder, sim) for it in study.series}
        if points := {label: point for label, point in found.items() if point}:
            rows.append(Row(values, points))
    if not rows:
        raise BadInputError("none of its algorithms has any of its implementations")
    return Plan(study, rows)


def plan_study(path: Path, sim: str = "spike") -> Plan:
    """`sim` serves each series that names no simulator."""
    study = load(Study, path, "TOML")
    try:
        return _plan(study, path.parent, sim)
    except BadInputError as error:
        raise BadInputError(f"{path}: {error}") from error
