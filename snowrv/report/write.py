"""The files that a study leaves in its folder, and the page that shows them."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from snowrv.report.chapter import Chapter, chapter
from snowrv.report.outline import Opening
from snowrv.report.pages import embedded, render_page
from snowrv.report.style import Plot
from snowrv.report.table import Table, as_csv
from snowrv.study.frame import Results
from snowrv.study.plan import Plan
from snowrv.study.run import measure_studies
from snowrv.support.files import make_folder
from snowrv.support.folder import Folder, writing_in

_PAGE_ROWS = 2000  # of one table; its files have them all
_OPEN_ROWS, _OPEN_ROWS_ALONE = 10, 60  # a longer table is folded


def _as_one_document(lines: Iterable[str]) -> Iterator[str]:
    yield '{"format": 1, "records": ['
    for index, line in enumerate(lines):
        yield (",\n" if index else "\n") + line.rstrip("\n")
    yield "\n]}\n"


def _write_records(results: Results, out: Folder) -> None:
    """Recorded results are shown, but are not among this run's."""
    out.write("results.jsonl", (record.model_dump_json() + "\n" for record in results.measured()))
    with (out.path / "results.jsonl").open(encoding="utf-8") as lines:
        out.write("results.json", _as_one_document(lines))
    out.write("results.csv", as_csv(results.own_frame))


def write_chapter(chapter: Chapter, out: Folder) -> None:
    items: list[Table | Plot] = [*chapter.tables, *chapter.profiles, *chapter.plots]
    for item in items:
        for name, content in item.files().items():
            out.write(name, content)
    out.remove_earlier()


def _embedded(plot: Plot) -> str:
    return embedded(plot.files()[f"{plot.name}.svg"])


def write_page(
    title: str,
    chapters: Sequence[Chapter],
    left_out: Sequence[str],
    out: Folder,
    opening: Opening | None = None,
) -> None:
    """Without an opening, it is one study's page."""
    values = {"title": title, "chapters": chapters, "left_out": left_out, "opening": opening}
    rows = {"most_rows": _PAGE_ROWS, "open_rows": _OPEN_ROWS if opening else _OPEN_ROWS_ALONE}
    out.write("report.html", render_page("report.html", embedded=_embedded, **values, **rows))


def write_study(results: Results, out: Folder) -> Chapter:
    _write_records(results, out)
    shown = chapter(results)
    write_chapter(shown, out)
    return shown


def run_study(plan: Plan, out: Path, scheduler: str | None = None) -> tuple[Results, Chapter]:
    make_folder(out)  # a folder that cannot be written should cost no wait
    (results,) = measure_studies([plan], scheduler)
    with writing_in(out) as folder:
        shown = write_study(results, folder)
        write_page(plan.study.title, [shown], [], folder)
    return results, shown
