"""Measures a study's points, and writes its table and records."""

from pathlib import Path

from snowrv.measure import measure
from snowrv.progress import run_all
from snowrv.record import Record
from snowrv.report.frames import TITLES
from snowrv.report.table import ABSENT, Table, three_figures
from snowrv.report.write import make_folder, write_records
from snowrv.study.plan import Plan
from snowrv.toolchain.spike import build_simulator


def _row_name(values: dict[str, object], shown: list[str]) -> str:
    patterns = {"impl": "{}", "core": "on {}", "bytes": "{:,} B", "streams": "× {}"}
    return " ".join(patterns.get(axis, axis + "={}").format(values[axis]) for axis in shown)


def _table(plan: Plan, results: list[dict[str, Record]]) -> Table:
    baseline, *others = labels = [it.label for it in plan.study.series]
    axes = [axis for axis in plan.rows[0].values if axis != "algorithm"]
    shown = [it for it in axes if it == "bytes" or len({row.values[it] for row in plan.rows}) > 1]
    sections: dict[str, list[list[str]]] = {}
    for row, records in zip(plan.rows, results, strict=True):
        costs = [it.cycles_per_byte if (it := records.get(label)) else None for label in labels]
        changes = [
            f"{records[it].cycles / records[baseline].cycles - 1:+.1%}"
            if {it, baseline} <= records.keys()
            else ABSENT
            for it in others
        ]
        cells = [*(three_figures(cost) if cost else ABSENT for cost in costs), *changes]
        name = TITLES[row.values["algorithm"]]
        sections.setdefault(name, []).append([_row_name(row.values, shown), *cells])
    columns = {"cycles per byte": labels} | ({f"over {baseline}": others} if others else {})
    return Table(plan.study.title, "work", columns, sections, plan.study.notes)


def run_study(plan: Plan, out: Path) -> Table:
    make_folder(out)
    build_simulator()
    points = [point for row in plan.rows for point in row.points.values()]
    records = run_all("Measuring", measure, points)
    write_records(records, out)
    in_order = iter(records)
    table = _table(plan, [{label: next(in_order) for label in row.points} for row in plan.rows])
    (out / "table.md").write_text(table.as_markdown(), "utf-8")
    return table
