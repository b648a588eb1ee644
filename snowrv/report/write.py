"""The files that a study leaves in its folder, and the page that shows them."""

from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from snowrv.report.chapter import Chapter, chapter
from snowrv.report.pages import render_page
from snowrv.report.style import Plot
from snowrv.report.table import Table, as_csv
from snowrv.study.frame import Results
from snowrv.study.plan import Plan
from snowrv.study.run import measure_studies
from snowrv.support.files import make_folder, write_whole

_PAGE_ROWS = 2000  # of one table; its files have them all


def _as_one_document(lines: Iterable[str]) -> Iterator[str]:
    yield '{"format": 1, "records": ['
    for index, line in enumerate(lines):
        yield "," * bool(index) + "\n" + line.rstrip("\n")
    yield "\n]}\n"


def write_records(results: Results, out: Path) -> None:
    """Recorded results are shown, but are not among this run's."""
    make_folder(out)
    write_whole(
        out / "results.jsonl", (record.model_dump_json() + "\n" for record in results.measured())
    )
    with (out / "results.jsonl").open(encoding="utf-8") as lines:
        write_whole(out / "results.json", _as_one_document(lines))
    write_whole(out / "results.csv", as_csv(results.own_frame))


def write_chapter(chapter: Chapter, out: Path) -> None:
    make_folder(out)
    items: list[Table | Plot] = [*chapter.tables, *chapter.profiles, *chapter.plots]
    for item in items:
        for name, content in item.files().items():
            write_whole(out / name, content)


def _embedded(plot: Plot) -> str:
    return "data:image/svg+xml;base64," + b64encode(plot.files()[f"{plot.name}.svg"]).decode()


def write_page(title: str, chapters: Sequence[Chapter], left_out: Sequence[str], out: Path) -> None:
    values = {"title": title, "chapters": chapters, "left_out": left_out, "most_rows": _PAGE_ROWS}
    write_whole(out / "report.html", render_page("report.html", embedded=_embedded, **values))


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
