"""Fails if a published figure is not what the code gives. With --write, it rewrites plots/."""

import sys
from collections.abc import Collection, Iterator
from dataclasses import replace
from io import BytesIO

from PIL import Image
from prose_figures import stale_prose

from snowrv.build.tools import GCC, YOSYS
from snowrv.measure.recorded import why_stale
from snowrv.report.chapter import chapter
from snowrv.report.costs import costs_chapter
from snowrv.report.outline import outline
from snowrv.report.silicon import silicon_chapter
from snowrv.spec.core_files import load_core
from snowrv.spec.silicon import recorded_kernels, recorded_tables
from snowrv.study.frame import Results
from snowrv.study.plan import plan_study
from snowrv.study.run import measure_studies, raise_failures
from snowrv.support import paths
from snowrv.synth.results import recorded_synthesis
from snowrv.synth.units import all_units

PLOTS = paths.ROOT / "plots"


def studies_of_other_tools() -> dict[str, str]:
    """Those whose published figures come from another version of a tool than this machine has."""
    yosys = recorded_synthesis().tools[0].partition(" (")[0]
    needs = dict.fromkeys(("compilers", "rtl"), (GCC, " 12.")) | {"energy": (YOSYS, f"{yosys} ")}
    return {name: tool.version for name, (tool, part) in needs.items() if part not in tool.version}


def measured_studies(left_out: Collection[str]) -> dict[str, Results]:
    """gem5's points are the recorded ones."""
    plans = [
        replace(plan, study=plan.study.model_copy(update={"recorded": True}))
        for plan in map(plan_study, sorted(paths.STUDIES.glob("*.toml")))
        if plan.name not in left_out
    ]
    every = measure_studies(plans)
    raise_failures(every)
    return {results.plan.name: results for results in every}


def stale_recordings(studies: dict[str, Results]) -> Iterator[str]:
    for name, results in studies.items():
        for index, entry in enumerate(results.plan.entries):
            if results.plan.is_recorded(entry):
                record = results.record(index)
                if why := why_stale(record, entry.point) if record else "the study":
                    yield f"{name}: {why} changed since gem5 ran it; run `make record-gem5`"
    synthesis = recorded_synthesis()
    for unit in {*synthesis.stale(), *(all_units().keys() - synthesis.by_name.keys())}:
        yield f"the unit {unit} changed since it was synthesised; run `make record-synthesis`"
    for chip, tables in recorded_tables().chips.items():
        if {tables.core_sha256, recorded_kernels().chips[chip].core_sha256} != {
            load_core(chip).sha256
        }:
            yield f"{chip} changed since it was compared with its chip; see docs/silicon.md"


def plot_files(studies: dict[str, Results]) -> dict[str, bytes]:
    """The headline's tables and plots go by their own names, and the others by their study's."""
    files: dict[str, bytes] = {}
    recorded = [costs_chapter(recorded_synthesis(), True), silicon_chapter()]
    for shown in [*map(chapter, studies.values()), *recorded]:
        tables = {f"{table.name}.md": table.as_markdown().encode() for table in shown.tables}
        pictures = {plot.name: plot.files()[f"{plot.name}.png"] for plot in shown.plots}
        if shown.name == outline().first[0]:
            files |= tables | {f"{name}.png": content for name, content in pictures.items()}
            continue
        profiles = {f"{table.name}.md": table.as_markdown().encode() for table in shown.profiles}
        files[f"{shown.name}.md"] = b"\n".join(
            text for _, text in sorted((tables | profiles).items())
        )
        for name, content in pictures.items():
            if name != "scatter" or shown.name == "validation":
                files[f"{shown.name}.png"] = content
    return files


def _shows(name: str, content: bytes) -> object:
    """A picture's pixels vary with matplotlib, so it goes by the digest of its data."""
    return (
        Image.open(BytesIO(content)).info.get("Description") if name.endswith(".png") else content
    )


def stale_plots(wanted: dict[str, bytes]) -> Iterator[str]:
    found = {path.name: _shows(path.name, path.read_bytes()) for path in PLOTS.iterdir()}
    for name in sorted({*wanted, *found}):
        if name not in wanted or found.get(name) != _shows(name, wanted[name]):
            yield f"plots/{name} is stale; run `make plots`"


def main() -> int:
    left_out = studies_of_other_tools()
    for name, version in left_out.items():
        print(f"Not checked: the study {name}, whose figures are not from {version}")
    studies = measured_studies(left_out)
    if not (problems := [*dict.fromkeys(stale_recordings(studies))]):
        kept = {path.name: path.read_bytes() for path in PLOTS.iterdir() if path.stem in left_out}
        files = plot_files(studies) | kept
        if "--write" in sys.argv:
            for old in PLOTS.iterdir():
                old.unlink()
            for name, content in files.items():
                (PLOTS / name).write_bytes(content)
        problems = [*stale_plots(files), *stale_prose(studies, left_out)]
    print(*problems or [f"Every {'other ' * bool(left_out)}published figure is current"], sep="\n")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
