"""The command that searches a program for instructions."""

from pathlib import Path
from typing import Annotated

import typer

from snowrv.build.compilers import DEFAULT_COMPILER
from snowrv.cli.options import AsJson, CompilerName, CoreName, Overrides
from snowrv.spec.core_files import load_core
from snowrv.support.documents import validate
from snowrv.support.progress import note
from snowrv.workloads.invocation import Invocation


def discover(
    *,
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="C, C++ and assembly.")],
    core: CoreName,
    budget: Annotated[float, typer.Option(metavar="KGE", help="The most area to add.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to write the workspace.")],
    function: Annotated[
        str | None, typer.Option(metavar="NAME", help="Speed up its calls, in place of main's.")
    ] = None,
    may_differ: Annotated[
        list[str] | None,
        typer.Option(metavar="PATTERN", help="Lines of output that may change, such as times."),
    ] = None,
    overrides: Overrides = None,
    compiler: CompilerName = DEFAULT_COMPILER,
    invocation: Invocation,
    as_json: AsJson = False,
) -> None:
    """Find the instructions that speed a program up most. Its own arguments follow --."""
    from snowrv.discover.trials import Subject  # pandas and matplotlib take a second to load
    from snowrv.report.discovery import REPORT, answer_text, run_discovery
    from snowrv.study.format import MayDiffer

    allowed = validate(MayDiffer, {"lines": may_differ or []}, "--may-differ")
    settings = load_core(core, overrides or ())
    subject = Subject(files, settings, function, invocation, compiler, allowed)
    answer = run_discovery(subject, budget, out)
    print(answer.model_dump_json(indent=1) if as_json else answer_text(answer))
    note(
        f"\nOpen {out / REPORT}. In that folder, time the program with --select {answer.extension}."
    )
