"""A study's results, with its series side by side."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from snowrv.kernels import MICRO
from snowrv.measure import MICRO_TURNS
from snowrv.record import Record
from snowrv.report.frames import TITLES
from snowrv.report.table import ABSENT, Table, three_figures
from snowrv.study.plan import Plan

Results = Sequence[dict[str, Record]]  # for each row, by the series' label


def pairs(plan: Plan, results: Results, label: str) -> list[tuple[Record, Record]]:
    """That series' records, each after the baseline's."""
    baseline = plan.study.series[0].label
    return [(row[baseline], row[label]) for row in results if {baseline, label} <= row.keys()]


def _change(baseline: Record, other: Record) -> float:
    return other.cycles / baseline.cycles - 1


def _row_name(values: dict[str, object], shown: list[str]) -> str:
    patterns = {"impl": "{}", "core": "on {}", "bytes": "{:,} B", "streams": "× {}"}
    return " ".join(
        patterns.get(axis, axis + "={}").format(values[axis])
        for axis in shown
        if axis in values and (axis, values[axis]) != ("streams", 1)
    )


def _cost(record: Record | None) -> str:
    if record and record.algorithm == MICRO:
        return three_figures(record.cycles / MICRO_TURNS)
    return three_figures(record.cycles_per_byte) if record and record.cycles_per_byte else ABSENT


def _notes(plan: Plan, results: Results) -> Iterator[str]:
    yield from plan.study.notes
    for label in (it.label for it in plan.study.series[1:]):
        if both := pairs(plan, results, label):
            changes = [_change(*pair) for pair in both]
            yield (
                f"{label} differs by {fmean(map(abs, changes)):.1%} on average, from "
                f"{min(changes):+.1%} to {max(changes):+.1%}."
            )
            if both[0][0].sim != both[0][1].sim:
                same = sum(a.instructions == b.instructions for a, b in both)
                yield f"{label} counts the same instructions in {same} of {len(both)} rows."
    records = (record for row in results for record in row.values())
    gaps = (f"Core {it.core}: {gap}." for it in records if it.gem5 for gap in it.gem5.unexpressed)
    yield from dict.fromkeys(gaps)


def study_table(plan: Plan, results: Results) -> Table:
    baseline, *others = labels = [it.label for it in plan.study.series]
    axes = dict.fromkeys(axis for row in plan.rows for axis in row.values if axis != "algorithm")
    shown = [
        axis
        for axis in axes
        if axis == "bytes" or len({row.values.get(axis) for row in plan.rows}) > 1
    ]
    sections: dict[str, list[list[str]]] = {}
    for row, records in zip(plan.rows, results, strict=True):
        cells = [_cost(records.get(label)) for label in labels]
        for label in others:
            both = pairs(plan, [records], label)
            cells.append(f"{_change(*both[0]):+.1%}" if both else ABSENT)
        name = TITLES.get(row.values["algorithm"], "Cycles a turn")
        sections.setdefault(name, []).append([_row_name(row.values, shown), *cells])
    columns = {"cycles per byte": labels} | ({f"over {baseline}": others} if others else {})
    return Table(plan.study.title, "work", columns, sections, list(_notes(plan, results)))
