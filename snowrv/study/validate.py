"""Refuses a table, plot or figure that names what its study lacks, before anything is measured."""

import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import Any

from snowrv.errors import BadInputError, unknown_name
from snowrv.measure.axes import AXES
from snowrv.spec.papers import load_paper
from snowrv.study.format import Axes, Lookup, PlotView, Series, Study, TableView
from snowrv.study.quantities import OVER_BASELINE, quantities
from snowrv.study.selection import Row, leftover_axes, narrowed, select
from snowrv.support.locations import place
from snowrv.workloads.catalogue import implementations, kernel_names, titles
from snowrv.workloads.programs import PROGRAM

FIGURE = re.compile(r"\{(\w+)\}")

Keys = tuple[str | int, ...]
Use = tuple[Keys, str, Any, Collection[Any]]  # where, what kind of name, the name, and the choices


def _uses(study: Study) -> Iterator[Use]:
    parts: list[Axes | Series] = [*study.axes, *study.series]
    axes = [*AXES, *dict.fromkeys(key for part in parts for key in part.set)]
    views: list[TableView | PlotView] = [*study.tables, *study.plots]
    published = [
        row for view in views for name in view.published for row in load_paper(name).rows()
    ]
    choices: dict[str, list[Any]] = {
        "series": [part.label for part in parts if part.label],
        "algorithm": [*titles(), *(row["algorithm"] for row in published)],
        "impl": [*implementations(), *kernel_names(), *(row["impl"] for row in published)],
    }
    programs = [name for own in study.axes for name in own.algorithm if study.program(name)]
    choices["algorithm"] += programs
    choices["impl"] += [PROGRAM] if programs else []
    choices["impl"] += [name for own in study.axes for name in own.impl or ()]

    def where(
        keys: Keys, conditions: dict[str, list[Any]] | None, free: bool = False
    ) -> Iterator[Use]:
        for axis, values in (conditions or {}).items():
            if not (free and "." in axis):
                yield keys, "axis", axis, axes
            known = choices.get(axis)
            yield from (
                (keys, axis, value, dict.fromkeys(known)) for value in values if known is not None
            )

    yield from where(("baseline",), study.baseline, free=True)
    for index, own in enumerate(study.axes):
        yield from where(("axes", index, "baseline"), own.baseline, free=True)
    for index, table in enumerate(study.tables):
        keys: Keys = ("tables", index)
        named = [*table.rows, *(group.columns for group in table.every_group if group.columns)]
        yield from ((keys, "axis", name, axes) for name in named)
        for conditions in (table.where, *(group.where for group in table.groups)):
            yield from where(keys, conditions)
    for index, plot in enumerate(study.plots):
        keys = ("plots", index)
        yield (*keys, "x"), "axis", plot.x, quantities() if plot.kind == "pareto" else axes
        yield from (((*keys, "panels"), "axis", name, axes) for name in plot.panels)
        yield from where(keys, plot.where)
    for key, listed in {"profiles": study.profiles, "loops": study.loops}.items():
        for index, conditions in enumerate(listed):
            yield from where((key, index), conditions)
    for index, comparison in enumerate(study.comparisons):
        every = (each for claim in comparison.claims for each in (claim.where, claim.over))
        for each in (comparison.where, *every):
            yield from where(("comparisons", index), each)
    for name, lookup in study.figures.items():
        yield from ((("figures", name), "axis", axis, axes) for axis in lookup.by)
        for each in (lookup.where, lookup.over):
            yield from where(("figures", name), each)
    for name in (name for finding in study.findings for name in FIGURE.findall(finding)):
        yield ("findings",), "figure", name, [n for n, each in study.figures.items() if not each.by]


def check_views(study: Study, path: Path) -> None:
    try:
        uses = list(_uses(study))
    except BadInputError as error:
        raise BadInputError(f"{path}: {error}") from error
    for keys, kind, name, choices in uses:
        if name not in choices:
            raise BadInputError(f"{place(path, *keys)}: {unknown_name(kind, str(name), choices)}")
    if study.quantities & {*OVER_BASELINE} and not study.has_baseline:
        raise BadInputError(f"{path}: gain, cost and change need a baseline or some series")


def check_selections(study: Study, points: Iterable[Row], path: Path) -> None:
    """A figure must select exactly one point. A summary, a table or a plot needs at least one."""
    lookups: list[tuple[Keys, dict[str, list[Any]], Lookup]] = [
        (("comparisons", index), comparison.where | claim.where, claim)
        for index, comparison in enumerate(study.comparisons)
        for claim in comparison.claims
    ]
    views: list[tuple[Keys, dict[str, list[Any]]]] = [
        ((kind, index, "where"), view.where)
        for kind in ("tables", "plots")
        for index, view in enumerate(getattr(study, kind))
        if view.where
    ]
    if not (lookups or views or study.figures):
        return
    rows = [point | {"published": False} for point in points]
    for name, figure in study.figures.items():
        views.append((("figures", name), figure.where))
        wheres_of = () if figure.summary else narrowed(rows, figure.where, figure.by).values()
        lookups += [(("figures", name), where, figure) for where in wheres_of]
    for keys, conditions in views:
        if not select(rows, conditions):
            raise BadInputError(f"{place(path, *keys)}: the study has no point with {conditions}")
    for keys, own, lookup in lookups:
        for where in (own, own | (lookup.over or {})):
            if len(found := select(rows, where)) != 1:
                axes = ", ".join(leftover_axes(found, [], list(rows[0])))
                advice = f"add {axes} to it" if found else "the study has no such point"
                raise BadInputError(
                    f"{place(path, *keys)}: {where} selects {len(found)} points; {advice}"
                )
