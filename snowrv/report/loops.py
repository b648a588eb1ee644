"""The hottest loop of some of a study's points, beside its bound."""

from collections.abc import Iterator, Sequence

import pandas as pd

from snowrv.measure.profile import Loop, profile_of
from snowrv.report.claims import Measured
from snowrv.report.table import Table
from snowrv.study.frame import Results
from snowrv.study.quantities import SHARE, label, quantities
from snowrv.study.selection import Row, Where, leftover_axes, select, with_published
from snowrv.support.numbers import three_figures
from snowrv.support.progress import run_all

_NOTE = "A bound counts only what sets it, as if all else were free. Cycles are for one iteration."


def _hottest(results: Results, row: Row) -> tuple[str, Loop, float] | None:
    """Its function, and its share of the call. Only the cycle model gives a bound."""
    if not isinstance(results.keys[row["entry"]], str) or not (
        record := results.record(row["entry"])
    ):
        return None
    ran = results.plan.entries[row["entry"]].point.each
    found = profile_of(
        next(p for p in ran if p.kernel.name == record.kernel), with_sources=False
    ).hottest_loop
    return (*found, 100 * found[1].cycles / record.cycles) if found and found[1].bound else None


def loops_table(results: Results, conditions: Sequence[Where]) -> Table:
    shown = with_published(results.shown, ())
    rows = [row for where in conditions for row in select(shown, where)]
    axes = [
        *dict.fromkeys(["core", "algorithm", "impl", *leftover_axes(rows, [], results.plan.axes)])
    ]
    found = run_all("Profiling", lambda row: _hottest(results, row), rows)
    sections: dict[str, list[list[str]]] = {}
    data = []
    for row, hottest in zip(rows, found, strict=True):
        if not hottest or not (bound := hottest[1].bound):
            continue
        function, loop, share = hottest
        names, over = {axis: row[axis] for axis in axes}, 100 * (loop.pace / bound - 1)
        cycles = [three_figures(loop.pace), three_figures(bound), quantities()["change"].text(over)]
        point = label({axis: names[axis] for axis in axes[1:]})
        sections.setdefault(row["core"], []).append(
            [point, function, SHARE.text(share), *cycles, loop.bound_by or ""]
        )
        figures = {"share": share, "cycles": loop.pace, "bound": bound, "over": over}
        data.append(names | figures | {"function": function, "bound_by": loop.bound_by})
    columns = {"": ["function", "share", "cycles", "bound", "over", "set by"]}
    title, kinds = "Each hottest loop and its bound", ("core", "work")
    return Table("loops", title, kinds, columns, sections or {"": []}, [_NOTE], pd.DataFrame(data))


def loop_figures(table: Table) -> Iterator[tuple[str, Measured]]:
    for row in table.data.to_dict("records"):
        for name in ("cycles", "bound", "over"):
            yield f"{name}.{row['core']}.{row['algorithm']}.{row['impl']}", Measured(row[name])
