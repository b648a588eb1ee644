"""Runs the shipped studies, and a workspace's, into one report."""

from dataclasses import dataclass
from pathlib import Path

from snowrv import paths, workspace
from snowrv.errors import ToolError
from snowrv.files import make_folder
from snowrv.gem5.find import find_gem5
from snowrv.progress import working
from snowrv.report.chapter import Chapter
from snowrv.report.costs import costs_chapter
from snowrv.report.write import write_chapter, write_page
from snowrv.study.execute import require_tools
from snowrv.study.frame import Results
from snowrv.study.plan import Plan, plan_study
from snowrv.study.run import measure_studies, write_study
from snowrv.synth.results import recorded_synthesis, run_synthesis
from snowrv.synth.units import find_units

# In the report's order; any others follow. The first one's files go in the report's own folder.
_FIRST = ("headline", "sdr-paper", "phone-paper", "throughput-papers", "area")


@dataclass(frozen=True)
class Reproduction:
    headline: Chapter
    results: list[Results]
    left_out: list[str]


def _studies() -> dict[str, Path]:
    """By the name of each one's folder in the report."""
    shipped = [
        *(paths.STUDIES / f"{it}.toml" for it in _FIRST),
        *sorted(paths.STUDIES.glob("*.toml")),
    ]
    own = [it for folder in workspace.folders("studies") for it in sorted(folder.glob("*.toml"))]
    return {it.stem: it for it in shipped} | {f"workspace/{it.stem}": it for it in own}


def _why_not(plan: Plan, everything: bool) -> str | None:
    if plan.study.slow and not everything:
        return "it is slow or needs more tools, so only --all runs it"
    try:
        require_tools(plan.to_measure)
    except ToolError as error:
        return str(error)
    return None


def _has_gem5() -> bool:
    try:
        find_gem5()
    except ToolError:
        return False
    return True


def _costs(everything: bool, left_out: list[str]) -> Chapter:
    try:
        if everything:
            return costs_chapter(run_synthesis(find_units([])), recorded=False)
    except ToolError as error:
        left_out.append(f"Synthesis, whose recorded results are shown: {error}")
    return costs_chapter(recorded_synthesis(), recorded=True)


def reproduce(out: Path, sim: str = "spike", everything: bool = False) -> Reproduction:
    """With gem5 as `sim`, the headline's gem5 columns are measured, rather than recorded."""
    make_folder(out)
    (first, file), *others = _studies().items()
    plans = {first: plan_study(file, "gem5" if everything and _has_gem5() else sim)}
    left_out = []
    for name, path in others:
        plan = plan_study(path)
        if why := _why_not(plan, everything):
            left_out.append(f"The study {name}: {why}")
        else:
            plans[name] = plan
    results = measure_studies(list(plans.values()))
    folders = [out if name == first else out / name for name in plans]
    costs = _costs(everything, left_out)
    with working("Drawing the figures"):
        chapters = [write_study(it, folder) for it, folder in zip(results, folders, strict=True)]
    write_chapter(costs, out / costs.name)
    chapters.insert(min(len(_FIRST), len(chapters)), costs)
    write_page("The SNOW ciphers on RISC-V vectors", chapters, left_out, out)
    return Reproduction(chapters[0], results, left_out)
