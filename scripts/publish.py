"""Remakes all that is published and stale, and names what it cannot remake."""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import typer
from evidence import discoveries, labs, prose, recordings
from evidence.plots import plot_files, shows

from snowrv.report.chapter import Chapter, chapter
from snowrv.report.claims import Measured
from snowrv.report.costs import costs_chapter
from snowrv.report.silicon import silicon_chapter
from snowrv.spec.datapaths import RECORDED
from snowrv.study.plan import Plan, plan_study
from snowrv.study.run import measure_studies, raise_failures
from snowrv.support import paths
from snowrv.support.progress import run_all
from snowrv.synth.results import SECOND_OPINION, recorded_synthesis

ROOT, PLOTS = paths.ROOT, paths.ROOT / "plots"


def _plans(folder: Path) -> list[Plan]:
    plans = map(plan_study, sorted(folder.glob("*.toml")))
    return [replace(plan, study=plan.study.model_copy(update={"recorded": True})) for plan in plans]


def _chapters(plans: list[Plan]) -> list[Chapter]:
    raise_failures(every := measure_studies(plans))
    return list(map(chapter, every))


def _of_examples() -> Iterator[Chapter]:
    for example in sorted(ROOT.glob("examples/*")):
        with patch.dict(os.environ, SNOWRV_WORKSPACE=str(example)):
            yield from _chapters(_plans(example / "studies"))


def _pages(chapters: list[Chapter], others: dict[str, Measured]) -> dict[Path, str]:
    figures = others | {
        f"{each.name}.{name}": value for each in chapters for name, value in each.figures.items()
    }

    def current(page: Path) -> str:
        with TemporaryDirectory() as folder:
            text = labs.current(page.read_text("utf-8"), Path(folder), ["own-llvm"])
        return prose.filled(text, figures)

    pages = sorted(
        [*ROOT.glob("README.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("examples/*/*.md")]
    )
    return dict(zip(pages, run_all("Filling in the pages", current, pages), strict=True))


def _written(files: dict[Path, bytes], check: bool) -> Iterator[str]:
    """An empty one is removed. With `check`, it only says which differ."""
    for file, content in files.items():
        if file.exists() and shows(file.read_bytes()) == shows(content):
            continue
        if check:
            yield f"{file.relative_to(ROOT)}; run `make publish`"
        elif content:
            file.write_bytes(content)
        else:
            file.unlink()


def publish(silicon: Path, sg13g2: Path, check: bool = False) -> None:
    """It takes rvv-bench's tables and IHP's library. With --check, it writes nothing."""
    stale = [
        *recordings.real_cores(not check),
        *recordings.synthesis(RECORDED, None, not check),
        *recordings.comparison(not check),
        *recordings.synthesis(SECOND_OPINION, sg13g2, sg13g2.is_file() and not check),
        *recordings.silicon(silicon if silicon.is_dir() and not check else None),
    ]
    plans = _plans(paths.STUDIES)
    points = (entry.point for plan in plans for entry in plan.entries if plan.is_recorded(entry))
    stale += recordings.gem5(points, bool(os.environ.get("SNOWRV_GEM5")) and not check)
    chapters = [*_chapters(plans), costs_chapter(recorded_synthesis(), True), silicon_chapter()]
    discovered, extension = discoveries.figures_and_files()
    stale += _written(extension, check)
    pages = _pages([*chapters, *_of_examples()], discovered)
    files = dict.fromkeys(PLOTS.iterdir(), b"") | {
        page: text.encode() for page, text in pages.items()
    }
    files |= {PLOTS / name: content for name, content in plot_files(chapters).items()}
    stale += _written(files, check)
    for page, text in pages.items():
        name = page.relative_to(ROOT)
        if f"{prose.STALE}<!--" in text:
            stale.append(f"a figure in {name}, whose evidence is stale or gives no value")
        if labs.STALE in text:
            stale.append(f"the text of {name}; revise it, and delete its mark")
        elif page.parent.name != "labs":
            stale += (f'"{words}" in {name} names no figure' for words in prose.unmarked(text))
    print("\n".join(f"Stale: {each}" for each in stale) or "All that is published is current")
    raise typer.Exit(1 if check and stale else 0)


if __name__ == "__main__":
    typer.run(publish)
