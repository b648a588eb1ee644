"""Measures a study's points, and writes its table, plot and records."""

from pathlib import Path

from snowrv.measure import measure_all
from snowrv.report.plots import save
from snowrv.report.scatter import scatter
from snowrv.report.table import Table
from snowrv.report.write import make_folder, write_records
from snowrv.study.plan import Plan
from snowrv.study.table import pairs, study_table


def run_study(plan: Plan, out: Path) -> Table:
    make_folder(out)
    records = measure_all([point for row in plan.rows for point in row.points.values()])
    write_records(records, out)
    in_order = iter(records)
    results = [{label: next(in_order) for label in row.points} for row in plan.rows]
    table = study_table(plan, results)
    (out / "table.md").write_text(table.as_markdown(), "utf-8")
    baseline, *others = (it.label for it in plan.study.series)
    if others and (both := pairs(plan, results, others[0])):
        save(scatter(both, (baseline, others[0]), plan.study.title), out / "scatter")
    return table
