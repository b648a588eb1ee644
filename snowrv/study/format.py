"""What a study file may say. docs/studies.md explains each key."""

import re
from collections.abc import Collection
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from snowrv.errors import BadInputError, unknown_name
from snowrv.measure.point import DEFAULT_BYTES
from snowrv.spec.core import Sboxes
from snowrv.study.quantities import quantities
from snowrv.support.documents import Format1, Section, Several, Values, between
from snowrv.synth.units import families
from snowrv.workloads.catalogue import algorithm_named, catalogue
from snowrv.workloads.invocation import DEFAULT_LIMIT
from snowrv.workloads.mixes import weighted_sizes, weights_text
from snowrv.workloads.programs import names_a_file
from snowrv.workloads.signature import MAX_BYTES

T = TypeVar("T")


def _dotted(table: Any) -> Any:
    """TOML nests the key vector.dlen unless it is in quotes. Both spellings mean the same."""
    if not isinstance(table, dict):
        return table
    flat: dict[str, Any] = {}
    for key, value in table.items():
        inner = _dotted(value) if isinstance(value, dict) else {"": value}
        for rest, leaf in inner.items():
            if (name := f"{key}.{rest}".rstrip(".").removeprefix("set.")) in flat:
                raise ValueError(f"it gives {name} twice; give each key once")
            flat[name] = leaf
    return flat


def _algorithms_renamed(value: Any, programs: Collection[str], key: str = "") -> Any:
    """Wherever a study names an algorithm, an alias will do."""
    if isinstance(value, dict):
        return {name: _algorithms_renamed(inner, programs, name) for name, inner in value.items()}
    if isinstance(value, list):
        return [_algorithms_renamed(member, programs, key) for member in value]
    is_name = key == "algorithm" and isinstance(value, str) and value not in programs
    return algorithm_named(value) if is_name and not names_a_file(value) else value


def _scalar(value: Any) -> Any:
    if not isinstance(value, str | int | float):
        raise ValueError(f"must be a name, a number, true or false, not {value!r:.40}")
    return value


def _word(value: Any) -> Any:
    """A whole number needs no quotes."""
    return str(value) if type(value) is int else value


def _pattern(text: str) -> str:
    try:
        return re.compile(text).pattern
    except re.error as error:
        raise ValueError(f"must be a regular expression: {error}") from error


def _quantity(name: str) -> str:
    if name not in quantities():
        raise ValueError(unknown_name("quantity", name, quantities()))
    return name


def _listed_sizes(mix: Any) -> Any:
    try:
        return list(weighted_sizes(weights_text(mix))) if isinstance(mix, dict) else mix
    except BadInputError as error:
        raise ValueError(str(error)) from error


Mix = Annotated[Values[Annotated[int, between(0, MAX_BYTES)]], BeforeValidator(_listed_sizes)]
Keyed = Annotated[dict[str, T], BeforeValidator(_dotted)]
Scalar = Annotated[Any, AfterValidator(_scalar)]
Where = Keyed[Values[Scalar]]
QuantityName = Annotated[str, AfterValidator(_quantity)]
Latencies = Literal["stated", "synthesised"]
FileName = Annotated[str, Field(pattern=r"^\w[\w -]{0,60}$")]


class Axes(Section):
    """Each combination is measured."""

    algorithm: Values[str]
    impl: Values[str] | None = None
    core: Values[str] = Field(default=["inorder"])
    bytes: Values[Annotated[Scalar, BeforeValidator(weights_text)]] = Field(default=[DEFAULT_BYTES])
    size: Values[Annotated[Scalar, BeforeValidator(weights_text)]] | None = None
    streams: Values[int] = Field(default=[1])
    sim: Values[str] | None = None
    compiler: Values[str] | None = None
    select: Values[str] | None = None
    warm: Values[bool] | None = None
    in_place: Values[bool] | None = None
    latencies: Latencies | None = None
    set: Keyed[Values[Scalar]] = Field(default_factory=dict)
    label: str | None = None
    baseline: Where | None = None
    defines: Several[str] = Field(default_factory=list)


class WholeProgram(Section):
    files: Values[str]
    function: str | None = None
    limit: Annotated[int, between(1, 10**15)] = DEFAULT_LIMIT
    includes: Several[str] = Field(default_factory=list)
    defines: Several[str] = Field(default_factory=list)
    arguments: Several[Annotated[str, BeforeValidator(_word)]] = Field(default_factory=list)
    stdin: str | None = None
    exit_code: int = 0


class MayDiffer(Section):
    """Between two programs whose cycles are compared."""

    lines: Several[Annotated[str, AfterValidator(_pattern)]] = Field(default_factory=list)
    files: Several[str] = Field(default_factory=list)


class Series(Section):
    """One way of doing each combination's work."""

    label: str
    impl: str | None = None
    variant: str | None = None
    core: str | None = None
    sim: str | None = None
    compiler: str | None = None
    select: str | None = None
    defines: Several[str] = Field(default_factory=list)
    warm: bool | None = None
    in_place: bool | None = None
    sboxes: Sboxes | None = None
    latencies: Latencies | None = None
    set: Keyed[Scalar] = Field(default_factory=dict)


class _View(Section):
    name: FileName | None = None
    title: str | None = None
    notes: Several[str] = Field(default_factory=list)
    where: Where = Field(default_factory=dict)
    published: Several[str] = Field(default_factory=list)


class ColumnGroup(Section):
    values: Values[QuantityName]
    columns: str | None = None
    where: Where = Field(default_factory=dict)
    banner: str | None = None
    labels: Values[str] | None = None


class TableView(_View):
    rows: Several[str] = Field(default_factory=list)
    columns: str | None = None
    values: Values[QuantityName] = Field(default=["cycles_per_byte"])
    groups: Several[ColumnGroup] = Field(default_factory=list)

    @property
    def every_group(self) -> list[ColumnGroup]:
        return self.groups or [ColumnGroup(values=self.values, columns=self.columns)]


class Mark(Section):
    at: float
    label: str


class PlotView(_View):
    kind: Literal["line", "bar", "pareto"] = "line"
    x: str
    y: QuantityName = "cycles_per_byte"
    panels: Several[str] = Field(default_factory=list)
    log: bool = False
    mark: Mark | None = None
    x_label: str | None = None
    y_label: str | None = None
    size: (
        Annotated[list[Annotated[float, between(2, 40)]], Field(min_length=2, max_length=2)] | None
    ) = None


class Lookup(Section):
    """One figure, of the one point that `where` selects."""

    value: str = "cycles_per_byte"
    where: Where = Field(default_factory=dict)
    over: Where | None = None
    functions: Several[str] = Field(default_factory=list)
    of: Several[str] = Field(default=["*"])

    @model_validator(mode="after")
    def _names_a_quantity(self) -> Self:
        if not self.functions:
            _quantity(self.value)
        return self


class NamedFigure(Lookup):
    by: Several[str] = Field(default_factory=list)  # there is one for each value of these axes
    summary: Literal["mean", "most", "least", "count"] | None = None  # of several points
    absolute: bool = False

    @model_validator(mode="after")
    def _is_no_summary_of_ratios(self) -> Self:
        if self.summary and self.over:
            raise ValueError("a summary cannot have over; summarise gain, cost or change")
        return self


class Claim(Lookup):
    what: str
    theirs: float | str
    why: str = ""


class Comparison(Section):
    name: FileName | None = None
    title: str
    notes: Several[str] = Field(default_factory=list)
    where: Where = Field(default_factory=dict)
    claims: Values[Claim]


def _family(name: str) -> str:
    if name not in families():
        raise ValueError(unknown_name("family", name, families()))
    return name


AREAS = ("pipelined_kge", "area_kge")
RATES = ("gbit_per_s", "mbit_per_s", "packets_per_s", "cycles", "cycles_per_byte")


def _limited(limits: Any) -> Any:
    for name in limits if isinstance(limits, dict) else ():
        if name not in (*AREAS, *RATES):
            raise ValueError(unknown_name("limit", name, [*AREAS, *RATES]))
    return limits


Limits = Annotated[dict[str, Annotated[float, between(0, 1e15)]], BeforeValidator(_limited)]


class Budget(Section):
    """Limits, and the choices of hardware among which to search."""

    at_most: Limits = Field(default_factory=dict)
    at_least: Limits = Field(default_factory=dict)
    families: Several[Annotated[str, AfterValidator(_family)]] | None = None
    sboxes: Values[Sboxes] = Field(default=["table", "field"])
    engines: Values[Annotated[int, between(0, 16)]] = Field(default=[0, 1, 2])
    copies: Values[Annotated[int, between(1, 128)]] = Field(default=[1, 2, 4, 8, 16, 32])
    widths: Values[Annotated[int, between(128, 1024, power_of_two=True)]] | None = None

    @property
    def seeks_speed(self) -> bool:
        """Otherwise the best design is the smallest."""
        return not self.at_least and self.at_most.keys() <= {*AREAS}


class Study(Section):
    format: Format1
    title: str
    notes: Several[str] = Field(default_factory=list)
    findings: Several[str] = Field(default_factory=list)
    slow: bool = False
    recorded: bool = False
    mixes: dict[str, Mix] = Field(default_factory=dict)
    programs: dict[str, WholeProgram] = Field(default_factory=dict)
    may_differ: MayDiffer = MayDiffer()
    baseline: Where | None = None
    axes: Values[Axes]
    series: Several[Series] = Field(default_factory=list)
    tables: Several[TableView] = Field(default_factory=list)
    plots: Several[PlotView] = Field(default_factory=list)
    profiles: Several[Where] = Field(default_factory=list)
    loops: Several[Where] = Field(default_factory=list)
    comparisons: Several[Comparison] = Field(default_factory=list)
    figures: dict[str, NamedFigure] = Field(default_factory=dict)
    budget: Budget | None = None

    @model_validator(mode="before")
    @classmethod
    def _with_our_names(cls, data: Any) -> Any:
        programs = data.get("programs") if isinstance(data, dict) else None
        return _algorithms_renamed(data, programs if isinstance(programs, dict) else {})

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        if len({series.label for series in self.series}) < len(self.series):
            raise ValueError("each series needs a label of its own")
        if len({name.lower() for name in self.mixes}) < len(self.mixes):
            raise ValueError("each mix needs a name of its own, whatever its case")
        if taken := self.programs.keys() & catalogue().workloads:
            raise ValueError(f"the program '{min(taken)}' has an algorithm's name; choose another")
        tables = [
            *(table.name for table in self.tables),
            *(comparison.name for comparison in self.comparisons),
        ]
        for given in (tables, [plot.name for plot in self.plots]):
            names = ["results", *(name.lower() for name in given if name)]
            if len(set(names)) < len(names):
                raise ValueError("each table and plot needs a name of its own, and not 'results'")
        return self

    def program(self, algorithm: str) -> WholeProgram | None:
        """If that is the name of one of its programs, or of a file."""
        as_file = WholeProgram(files=[algorithm]) if names_a_file(algorithm) else None
        return self.programs.get(algorithm, as_file)

    @property
    def cores(self) -> set[str]:
        """Each as it is spelled."""
        baselines = [self.baseline or {}, *(axes.baseline or {} for axes in self.axes)]
        replaced = self.series and all(series.core for series in self.series)
        in_axes = (name for axes in self.axes for name in axes.core if not replaced)
        in_baselines = (str(name) for baseline in baselines for name in baseline.get("core", ()))
        return {*in_axes, *in_baselines, *(series.core for series in self.series if series.core)}

    @property
    def has_baseline(self) -> bool:
        return bool(self.baseline or self.series or any(axes.baseline for axes in self.axes))

    @property
    def lookups(self) -> list[Lookup]:
        return [
            *self.figures.values(),
            *(claim for each in self.comparisons for claim in each.claims),
        ]

    @property
    def quantities(self) -> set[str]:
        """Those that it shows."""
        tabled = (
            name for table in self.tables for group in table.every_group for name in group.values
        )
        plotted = (name for plot in self.plots for name in (plot.x, plot.y))
        return {*tabled, *plotted, *(lookup.value for lookup in self.lookups)} & quantities().keys()
