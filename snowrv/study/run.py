"""Measures studies, and writes what they show."""

from collections.abc import Sequence
from pathlib import Path

from snowrv.errors import SnowrvError, WrongResultError
from snowrv.files import make_folder
from snowrv.progress import note
from snowrv.report.chapter import Chapter, chapter
from snowrv.report.write import write_chapter, write_page, write_records
from snowrv.study.execute import execute
from snowrv.study.frame import Results
from snowrv.study.plan import Plan

_FAILURES_SHOWN = 10


def measure_studies(plans: Sequence[Plan], scheduler: str | None = None) -> list[Results]:
    """They are measured as one, so that each kernel is built once."""
    keys = iter(execute([point for plan in plans for point in plan.to_measure], scheduler))
    return [
        Results(plan, [None if plan.is_recorded(it) else next(keys) for it in plan.entries])
        for plan in plans
    ]


def write_study(results: Results, out: Path) -> Chapter:
    write_records(results, out)
    shown = chapter(results)
    write_chapter(shown, out)
    return shown


def run_study(plan: Plan, out: Path, scheduler: str | None = None) -> tuple[Results, Chapter]:
    make_folder(out)
    (results,) = measure_studies([plan], scheduler)
    shown = write_study(results, out)
    write_page(plan.study.title, [shown], [], out)
    return results, shown


def raise_failures(every: Sequence[Results]) -> None:
    """Called last, so that a failed point costs no other."""
    failures = [failure for results in every for failure in results.failures]
    for failure in failures[:_FAILURES_SHOWN]:
        note(f"failed: {failure.message}")
    if failures:
        wrong = any(it.exit_status == WrongResultError.exit_status for it in failures)
        total = sum(len(it.keys) for it in every)
        raise (WrongResultError if wrong else SnowrvError)(
            f"{len(failures):,} of {total:,} points failed"
        )
