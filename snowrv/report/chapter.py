"""All that one study shows."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import TypeVar

from snowrv.measure.record import INLINE_ASSEMBLY_COST
from snowrv.report.budget import budget_figures, front_plot, front_table, verdict
from snowrv.report.claims import Figures, Measured
from snowrv.report.loops import loop_figures, loops_table
from snowrv.report.pivot import pivot
from snowrv.report.plots import plot
from snowrv.report.series import series_scatter, series_table
from snowrv.report.style import Plot
from snowrv.report.table import Table
from snowrv.study.format import PlotView, TableView
from snowrv.study.frame import Results
from snowrv.study.selection import distinct, leftover_axes, with_published
from snowrv.support.labels import distinct_labels
from snowrv.synth.results import recorded_synthesis

Shown = TypeVar("Shown", Table, Plot)

_MAX_DIGESTS = 12  # more are counted, not listed
_ENERGY_COUNTS = (
    "Energy is that of the added units alone, in {}, without wires or glitches. The rest of the "
    "core is not counted, so software shows none."
)


@dataclass(frozen=True)
class Chapter:
    name: str
    title: str
    notes: list[str]
    findings: list[str]
    tables: list[Table]
    plots: list[Plot] = field(default_factory=list)
    profiles: list[Table] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    provenance: dict[str, list[str]] = field(default_factory=dict)
    figures: dict[str, Measured] = field(default_factory=dict)


def _numbered(stem: str, index: int) -> str:
    return f"{stem}-{index + 1}" if index else stem


def _named_apart(items: list[Shown]) -> list[Shown]:
    names = distinct_labels((item.name for item in items), "{}-{}")
    return [replace(item, name=name) for item, name in zip(items, names, strict=True)]


def _provenance(results: Results) -> tuple[dict[str, list[str]], list[str]]:
    """With notes on what was left out, could not be expressed, or cost more than it need."""
    facts: dict[str, dict[str, None]] = {}
    gaps = dict.fromkeys(f"Left out: {problem}." for problem in results.plan.unfit)
    paying: dict[str, None] = {}
    for record in filter(None, map(results.record, range(len(results.keys)))):
        made = record.provenance
        found = record.versions
        found["simulator's sources"] = made.model_sha256[:12]
        found["core"] = f"{record.core} {made.core_sha256[:12]}"
        impl = ":".join(filter(None, [record.impl, record.kernel]))
        found["program"] = f"{record.algorithm}/{impl} {made.elf_sha256[:12]}"
        for subject, text in found.items():
            facts.setdefault(subject, {})[text] = None
        gaps |= dict.fromkeys(f"Core {record.core}: {gap}." for gap in record.unexpressed)
        if record.inline_vsetvli:
            paying[f"{record.algorithm}/{record.impl}"] = None
    if paying:
        kernels = ", ".join(paying)
        gaps[f"Extra vsetvli instructions ran in {kernels}: {INLINE_ASSEMBLY_COST}."] = None
    listed = {
        subject: [*texts]
        if len(texts) <= _MAX_DIGESTS
        else [f"{len(texts):,}, each named in its records"]
        for subject, texts in facts.items()
    }
    total, checked = len(results.frame), sum(results.frame.get("verified", ()))
    which = "each" if checked == total else f"{checked:,} of them"
    points = f"{total:,}, {which} with its output checked"
    return {"points": [points]} | listed, [*gaps]


def _default_table(results: Results) -> TableView:
    by_cost = {"cycles_per_byte": "gbit_per_s", "cycles_per_element": "calls_per_s"}
    by_cost |= {"cycles_per_call": "calls_per_s"}
    costs = [name for name in by_cost if results.shown[name].notna().any()]
    shown = [name for name in costs if name != "cycles_per_call"]
    values = [*dict.fromkeys(["cycles", *shown, *map(by_cost.__getitem__, costs)])]
    if results.shown["speedup"].notna().any():
        values.append("speedup")
    if results.plan.study.has_baseline:
        values.append("gain")
    return TableView(values=values)


def _default_plot(results: Results) -> PlotView:
    """Curves along the numeric axis with the most values, or else bars."""
    rows = with_published(results.shown, ())
    varying = {axis: distinct(rows, axis) for axis in leftover_axes(rows, [], results.plan.axes)}
    numeric = [
        axis for axis, values in varying.items() if all(type(n) in (int, float) for n in values)
    ]
    costs = ("cycles_per_byte", "cycles_per_element")
    y = next((name for name in costs if results.shown[name].notna().any()), "cycles")
    if numeric:
        x = max(numeric, key=lambda axis: len(varying[axis]))
        return PlotView(x=x, y=y, panels=["algorithm"], log=True)
    return PlotView(kind="bar", x="algorithm", y=y)


def _tables(results: Results, figures: Figures) -> Iterator[Table]:
    study, axes = results.plan.study, results.plan.axes
    if results.search and results.search.candidates:
        yield front_table(results.search)
    if not (study.tables or study.comparisons or study.budget or study.loops):
        if study.series:
            yield series_table(results)
        else:
            yield pivot(_default_table(results), results.shown, axes, "table", study.title)
    for index, view in enumerate(study.tables):
        yield pivot(view, results.shown, axes, view.name or _numbered("table", index), study.title)
    for index, comparison in enumerate(study.comparisons):
        yield figures.comparison(comparison, comparison.name or _numbered("comparison", index))


def _plots(results: Results) -> Iterator[Plot | str]:
    """Or, for one that cannot be drawn, why not."""
    study, views = results.plan.study, results.plan.study.plots
    if results.search and results.search.candidates:
        yield front_plot(results.search, study.title)
    if not (study.plots or study.tables or study.comparisons or study.budget or study.loops):
        yield from series_scatter(results)
        views = [] if study.series else [_default_plot(results)]
    for index, view in enumerate(views):
        name = view.name or _numbered("plot", index)
        yield plot(view, results.shown, results.plan.axes, name, study.title)


def chapter(results: Results) -> Chapter:
    study, figures = results.plan.study, Figures(results)
    provenance, gaps = _provenance(results)
    if "pj_per_byte" in study.quantities:
        gaps.append(_ENERGY_COUNTS.format(recorded_synthesis().library))
    for run in results.syntheses:
        gaps += (f"Unit {name} failed, and so has no area." for name in run.failures)
        gaps += (f"Unit {name} has no area: {why}." for name, why in run.unsynthesised.items())
    if results.without_units:
        names = ", ".join(results.without_units)
        gaps.append(f"No area is given where these ran, since they have no unit: {names}.")
    gaps = list(dict.fromkeys(gaps))
    tables, drawn = list(_tables(results, figures)), list(_plots(results))
    named = figures.named() | (budget_figures(results.search) if results.search else {})
    if study.loops:
        tables.append(loops_table(results, study.loops))
        named = dict(loop_figures(tables[-1])) | named
    profiles = [
        figures.profiles(where, _numbered("profile", n)) for n, where in enumerate(study.profiles)
    ]
    # A name that the study chose may be one that another table or plot gets by default.
    every = _named_apart([*tables, *profiles])
    tables, profiles = every[: len(tables)], every[len(tables) :]
    notes = [*study.notes, *gaps]
    if len(tables) == 1:  # so that it stands by itself
        tables[0], notes = replace(tables[0], notes=[*study.notes, *tables[0].notes, *gaps]), []
    return Chapter(
        name=results.plan.name,
        title=study.title,
        notes=notes + [item for item in drawn if isinstance(item, str)],
        findings=[*map(verdict, filter(None, [results.search])), *figures.findings()],
        tables=tables,
        plots=_named_apart([item for item in drawn if isinstance(item, Plot)]),
        profiles=profiles,
        problems=[failure.message for failure in results.failures],
        provenance=provenance,
        figures=named,
    )
