"""The commands that run kernels."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from snowrv.build.compilers import DEFAULT_COMPILER
from snowrv.cli.options import AsJson, CompilerName, CoreName, Overrides, Select, Sim
from snowrv.errors import WrongResultError
from snowrv.measure.known_answers import check_files
from snowrv.measure.point import Point
from snowrv.measure.timed_call import measure, measure_with_waveform
from snowrv.report.summary import summarise
from snowrv.sim.registry import DEFAULT_SIMULATOR
from snowrv.spec.core_files import load_core
from snowrv.support.files import make_folder
from snowrv.support.progress import note, unlogged, working
from snowrv.workloads.invocation import Invocation
from snowrv.workloads.programs import whole_program
from snowrv.workloads.vectors import load_vectors


def reproduce(
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to write.")] = Path("results"),
    everything: Annotated[
        bool, typer.Option("--all", help="Run all that your tools allow.")
    ] = False,
    sim: Sim = DEFAULT_SIMULATOR,
    brief: Annotated[
        bool, typer.Option("--brief", help="Print one screen, and print it first.")
    ] = False,
) -> None:
    """Run the papers' studies and ours, print the headline tables, and write a report."""
    from snowrv.report.reproduce import brief_tables, reproduce  # pandas takes a second to load
    from snowrv.study.run import raise_failures

    if brief:
        make_folder(out)
        with unlogged():
            print(*(table.as_text() for table in brief_tables()), sep="\n\n", flush=True)
            note("\nRunning the other studies, which first takes a few minutes.")
            done = reproduce(out, sim, everything)
    else:
        done = reproduce(out, sim, everything)
        print(*(table.as_text() for table in done.headline.tables), sep="\n\n\n")
        note("")
        for reason in done.left_out:
            note(f"Left out. {reason}")
    note(f"Open {out / 'report.html'}. Its tables, plots and records are beside it.")
    raise_failures(done.results)


def run(
    point: Point,
    as_json: AsJson = False,
    waveform: Annotated[
        Path | None, typer.Option(metavar="FILE.vcd", help="With --sim rtl, write every signal.")
    ] = None,
) -> None:
    """Time one whole call, and check its output."""
    with working(f"Running {point.kernel}"):
        record = measure_with_waveform(point, waveform) if waveform else measure(point)
    if record.stderr and not as_json:
        print(record.stderr.removesuffix("\n"), file=sys.stderr)
    warnings = [f"optimistic: {shortfall}" for shortfall in record.optimistic]
    print(json.dumps(record.model_dump(), indent=1) if as_json else summarise(record, warnings))
    for warning in warnings if as_json else ():
        note(warning)


def time(
    *,
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="C, C++ and assembly, or one static ELF."),
    ],
    core: CoreName = "inorder",
    overrides: Overrides = None,
    sim: Sim = DEFAULT_SIMULATOR,
    function: Annotated[
        str | None, typer.Option(metavar="NAME", help="Count its calls, in place of main's.")
    ] = None,
    compiler: CompilerName = DEFAULT_COMPILER,
    select: Select = None,
    invocation: Invocation,
    as_json: AsJson = False,
) -> None:
    """Run and time any program. Its own arguments follow --."""
    settings = load_core(core, overrides or ())
    program = whole_program(files, settings, function, invocation)
    run(
        Point(program, settings, compiler=compiler, sim=sim, select=",".join(select or ())), as_json
    )


def check(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Vector files.")],
    impl: Annotated[str | None, typer.Option(metavar="NAME", help="Only this one.")] = None,
    core: CoreName = "inorder",
    sim: Sim = DEFAULT_SIMULATOR,
    overrides: Overrides = None,
    compiler: CompilerName = DEFAULT_COMPILER,
) -> None:
    """Run known answers through every implementation of their algorithm."""
    vectors = [load_vectors(path) for path in files]
    settings = load_core(core, overrides or ())
    verdicts = check_files(vectors, impl, settings, compiler, sim)
    wanted = f"'{impl}' implementation" if impl else "implementation"
    for file in vectors:
        if all(verdict.file is not file for verdict in verdicts):
            print(f"skip {file.path}: {file.algorithm} has no {wanted} for core {settings.name}")
    for verdict in verdicts:
        total, where = len(verdict.file.cases), f"{verdict.file.path} {verdict.kernel}"
        passed = total - len(verdict.failures)
        print(f"{'ok  ' if passed == total else 'FAIL'} {where}: {passed} of {total} cases passed")
        for failure in verdict.failures:
            print(f"     {failure}")
    if failed := [verdict for verdict in verdicts if verdict.failures]:
        count = sum(len(verdict.failures) for verdict in failed)
        raise WrongResultError(f"{count} failed, first {failed[0].failures[0]}")


def study(
    file: Annotated[Path, typer.Argument(metavar="FILE.toml", help="The study.")],
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="By default, results/FILE.")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only count the points.")] = False,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on Dask.")] = None,
    sim: Sim = DEFAULT_SIMULATOR,
) -> None:
    """Measure each point of a study, print its tables, and write a report."""
    from snowrv.study.plan import plan_study

    plan, out = plan_study(file, sim), out or Path("results", file.stem)
    if dry_run:
        baselines = sum(entry.row is None for entry in plan.entries)
        print(f"{len(plan.entries):,} points, {baselines:,} of them added as baselines")
        if plan.study.budget:
            print("and the designs that its budget's search finds")
        return
    from snowrv.report.write import run_study  # pandas takes a second to load
    from snowrv.study.run import raise_failures

    results, shown = run_study(plan, out, scheduler)
    print(*shown.findings, *(table.as_text() for table in shown.tables), *shown.notes, sep="\n\n")
    note(f"\nOpen {out / 'report.html'}. Its tables, plots and records are beside it.")
    raise_failures([results])
