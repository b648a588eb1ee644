"""Study files, and the points that they ask for."""

from dataclasses import dataclass
from itertools import product
from math import prod
from pathlib import Path
from typing import Annotated, Any, Self, TypeVar

from pydantic import Field, model_validator

from snowrv.core import load_core
from snowrv.documents import Format1, Section, load
from snowrv.errors import BadInputError, choose
from snowrv.kernels import implementations, kernels_of
from snowrv.measure import Point

MAX_POINTS = 10_000

T = TypeVar("T")
Values = Annotated[list[T], Field(min_length=1)]
Setting = int | float


class Axes(Section):
    """Each combination is a row of the table."""

    algorithm: Values[str]
    impl: Values[str] = Field(default=["snow"])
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
    compiler: str = "clang"
    set: dict[str, Setting] = Field(default_factory=dict)


class Study(Section):
    format: Format1
    title: str
    notes: list[str] = Field(default_factory=list)
    axes: Axes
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


def _point(values: dict[str, Any], study: Study, series: Series, folder: Path) -> Point | None:
    impl = "-".join(filter(None, [series.impl or values["impl"], series.variant]))
    choose("implementation", impl, implementations())
    settings = {key: values[key] for key in study.axes.set} | series.set
    name = series.core or values["core"]
    core = load_core(name, [f"{key}={value}" for key, value in settings.items()], folder)
    kernel = kernels_of(values["algorithm"]).get(impl)
    if kernel is None:
        return None
    return Point(kernel, core, values["bytes"], values["streams"], compiler=series.compiler)


def plan_study(path: Path) -> Plan:
    study = load(Study, path, "TOML")
    axes = study.axes.model_dump(exclude={"set"}) | study.axes.set
    if (count := prod(map(len, [*axes.values(), study.series]))) > MAX_POINTS:
        raise BadInputError(f"{path}: {count:,} points, and the limit is {MAX_POINTS:,}; split it")
    rows = []
    try:
        for combination in product(*axes.values()):
            values = dict(zip(axes, combination, strict=True))
            found = {it.label: _point(values, study, it, path.parent) for it in study.series}
            if points := {label: point for label, point in found.items() if point}:
                rows.append(Row(values, points))
    except BadInputError as error:
        raise BadInputError(f"{path}: {error}") from error
    if not rows:
        raise BadInputError(f"{path}: none of its algorithms has any of its implementations")
    return Plan(study, rows)
