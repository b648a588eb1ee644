"""By default a study's series stand side by side, and the second is plotted against the first."""

from collections.abc import Iterator
from statistics import fmean
from typing import TYPE_CHECKING, Any

from snowrv.report.style import Plot, add_legend, family_of, plain_numbers, style_of, tidy
from snowrv.report.table import Table
from snowrv.study.frame import Results
from snowrv.study.quantities import is_absent
from snowrv.study.selection import MARKS, Row, marks_of, origin_notes, with_published
from snowrv.support.numbers import ABSENT, three_figures
from snowrv.workloads.catalogue import titles
from snowrv.workloads.workload import Workload

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Rows = dict[int, dict[str, Row]]  # for each combination of the axes, by the series' label


def _by_row(results: Results) -> Rows:
    rows: Rows = {}
    for point in with_published(results.shown, ()):
        row = results.plan.entries[point["entry"]].row
        if row is not None and not is_absent(point["cycles"]):
            rows.setdefault(row, {})[point["series"]] = point
    first = results.plan.study.series[0].label
    for points in (points for points in rows.values() if first in points):
        for point in points.values():
            point["agrees"] = results.agree(point["entry"], points[first]["entry"])
    return rows


def _pairs(rows: Rows, baseline: str, label: str) -> list[tuple[Row, Row]]:
    complete = (points for points in rows.values() if {baseline, label} <= points.keys())
    return [(points[baseline], points[label]) for points in complete if points[label]["agrees"]]


def _change(baseline: Row, other: Row) -> float:
    return float(other["cycles"] / baseline["cycles"] - 1)


def _row_name(values: dict[str, Any], shown: list[str]) -> str:
    sized = "{:,} B" if isinstance(values.get("bytes"), int) else "{}"
    patterns = {"impl": "{}", "core": "on {}", "bytes": sized, "streams": "× {}"}
    return " ".join(
        patterns.get(axis, axis + "={}").format(values[axis])
        for axis in shown
        if axis in values and (axis, values[axis]) != ("streams", 1)
    )


def _cost(point: Row | None, workload: Workload) -> str:
    if not point:
        return ABSENT
    each = point["cycles"] / (workload.repeats or 1)
    cost = point["cycles_per_byte"] if workload.has_message else each
    return ABSENT if is_absent(cost) else three_figures(cost) + marks_of(point, "cycles")


def _workload(results: Results, point: Row) -> Workload:
    return results.plan.entries[point["entry"]].point.kernel.workload


def _notes(rows: Rows, labels: list[str]) -> Iterator[str]:
    for label in labels[1:]:
        if both := _pairs(rows, labels[0], label):
            changes = [_change(*pair) for pair in both]
            yield (
                f"{label} differs by {fmean(map(abs, changes)):.1%} on average, from "
                f"{min(changes):+.1%} to {max(changes):+.1%}."
            )
            if both[0][0]["sim"] != both[0][1]["sim"]:
                same = sum(a["instructions"] == b["instructions"] for a, b in both)
                yield f"{label} counts the same instructions in {same} of {len(both)} rows."


def series_table(results: Results) -> Table:
    plan, rows = results.plan, _by_row(results)
    baseline, *others = labels = [series.label for series in plan.study.series]
    named = dict.fromkeys(axis for row in plan.rows for axis in row if axis != "algorithm")
    varying = {axis for axis in named if len({str(row.get(axis)) for row in plan.rows}) > 1}
    shown = [axis for axis in named if axis == "bytes" or axis in varying]
    sections: dict[str, list[list[str]]] = {}
    for index, points in rows.items():
        workload = _workload(results, next(iter(points.values())))
        cells = [_cost(points.get(label), workload) for label in labels]
        for label in others:
            both = _pairs({index: points}, baseline, label)
            cells.append(f"{_change(*both[0]):+.1%}" if both else ABSENT)
        name = titles().get(workload.name, f"Cycles of {workload.name}")
        name = f"Cycles of {name}" if workload.is_by_call else name
        name = "Cycles an iteration" if workload.repeats else name
        sections.setdefault(name, []).append([_row_name(plan.rows[index], shown), *cells])
    workloads = [_workload(results, point) for points in rows.values() for point in points.values()]
    cost = "cycles per byte" if any(each.has_message for each in workloads) else "cycles"
    columns = {cost: labels} | ({f"over {baseline}": others} if others else {})
    data = results.shown[[*results.plan.axes, "cycles", "cycles_per_byte", "change"]]
    data = data.join(
        results.shown.reindex(columns=[*MARKS]).replace("", None).dropna(axis="columns", how="all")
    )
    every = [point for points in rows.values() for point in points.values()]
    notes = [*_notes(rows, labels), *origin_notes(every, (), ["cycles"])]
    return Table("table", plan.study.title, ("algorithm", "work"), columns, sections, notes, data)


def _scatter(groups: dict[str, list[tuple[int, int]]], labels: list[str], title: str) -> "Figure":
    from matplotlib.figure import Figure

    figure = Figure(figsize=(11, 4.8), layout="constrained")
    figure.suptitle(title, wrap=True)
    both, difference = figure.subplots(1, 2, sharex=True)
    legend = {}
    for name, points in groups.items():
        plain = name.rstrip("".join(MARKS.values()))
        (colour, marker), (x, y) = style_of(plain), zip(*points, strict=True)
        pen: dict[str, Any] = {"c": colour, "mfc": colour if name == plain else "white", "ms": 4}
        (legend[name],) = both.plot(x, y, marker, **pen)
        difference.plot(x, [100 * (b / a - 1) for a, b in points], marker, **pen)
    both.set(xscale="log", yscale="log", ylabel=f"cycles: {labels[1]}")
    ends = [extreme([x for points in groups.values() for x, _ in points]) for extreme in (min, max)]
    both.plot([ends[0] / 3, 3 * ends[1]], [ends[0] / 3, 3 * ends[1]], c="#999999", lw=0.8, zorder=0)
    plain_numbers(both.xaxis)
    plain_numbers(both.yaxis)
    difference.axhline(0, color="#999999", linewidth=0.8, zorder=0)
    difference.set_ylabel(f"{labels[1]} over {labels[0]} (%)")
    for axes in (both, difference):
        axes.set_xlabel(f"cycles: {labels[0]}")
        tidy(axes, "y")
    add_legend(figure, legend)
    return figure


def series_scatter(results: Results) -> list[Plot]:
    labels = [series.label for series in results.plan.study.series[:2]]
    pairs = _pairs(_by_row(results), labels[0], labels[1]) if labels[1:] else []
    groups: dict[str, list[tuple[int, int]]] = {}
    for base, other in pairs:
        name = "microbenchmarks" if _workload(results, base).repeats else family_of(base["impl"])
        marks = marks_of(base, "cycles") + marks_of(other, "cycles")
        name += "".join(sign for sign in MARKS.values() if sign in marks)
        groups.setdefault(name, []).append((base["cycles"], other["cycles"]))
    notes = origin_notes([row for pair in pairs for row in pair], (), ["cycles"])
    title, content = results.plan.study.title, repr([labels, groups])
    scatter = Plot("scatter", title, notes, content, lambda: _scatter(groups, labels, title))
    return [scatter] if groups else []
