"""The commands that show what there is, and why a kernel takes the time that it does."""

import json
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table

from snowrv.cli.options import (
    Algorithm,
    AsJson,
    Cold,
    CompilerName,
    CoreName,
    Gem5Program,
    Impl,
    Overrides,
    Separate,
    Sim,
    Size,
    SpikePrefix,
    Streams,
    Workspace,
    point_from,
)
from snowrv.core import load_core, named_cores
from snowrv.files import make_folder, write_whole
from snowrv.insight.diagram import diagram_page, diagram_text
from snowrv.insight.explain import explanation
from snowrv.insight.profile import profile_of
from snowrv.insight.trace import MAX_STEPS, trace_of
from snowrv.isa import load_isa
from snowrv.kernels import all_kernels
from snowrv.leakage import is_constant_time
from snowrv.progress import note, run_all
from snowrv.toolchain.spike import build_simulator


def list_implementations(
    as_json: AsJson = False, spike: SpikePrefix = None, workspace: Workspace = None
) -> None:
    """List the implementations, each with the result of a constant-time test."""
    kernels, cores = all_kernels(), {name: load_core(name) for name in named_cores()}
    build_simulator()
    verdicts = run_all("Testing timing", lambda it: is_constant_time(it, cores["inorder"]), kernels)
    rows = [
        {"algorithm": it.algorithm, "impl": it.impl, "constant_time": verdict}
        | it.implementation.model_dump(include={"role", "extensions"})
        for it, verdict in zip(kernels, verdicts, strict=True)
    ]
    if as_json:
        listing = {
            "implementations": rows,
            "cores": [
                {"name": n, "description": it.settings.description} for n, it in cores.items()
            ],
            "instructions": [
                {
                    "mnemonic": it.mnemonic,
                    "extension": it.extension.name,
                    "synopsis": it.spec.synopsis,
                }
                for it in load_isa().instructions
            ],
        }
        print(json.dumps(listing, indent=1))
        return
    table = Table("algorithm", "impl", "constant time", "role", box=None, pad_edge=False)
    for kernel, verdict in zip(kernels, verdicts, strict=True):
        table.add_row(
            kernel.algorithm, kernel.impl, "yes" if verdict else "no", kernel.implementation.role
        )
    Console(markup=False, highlight=False).print(table)
    print("", *(f"core {name}: {it.settings.description}" for name, it in cores.items()), sep="\n")


def trace(
    context: typer.Context,
    algorithm: Algorithm,
    impl: Impl,
    start: Annotated[
        str | None, typer.Option("--from", metavar="FUNCTION", help="Start at its first call.")
    ] = None,
    skip: Annotated[int, typer.Option(min=0, max=10**12, help="Instructions to pass first.")] = 0,
    count: Annotated[int, typer.Option(min=1, max=MAX_STEPS, help="Instructions to show.")] = 40,
    lanes: Annotated[bool, typer.Option("--lanes", help="Show each vector result.")] = False,
    addresses: Annotated[bool, typer.Option("--addresses", help="Show each access.")] = False,
    seed: Annotated[int, typer.Option(help="Each gives other keys and data.")] = 0,
    page: Annotated[
        Path | None, typer.Option("--html", metavar="FILE", help="Write a page.")
    ] = None,
    core: CoreName = "inorder",
    size: Size = 1500,
    streams: Streams = 1,
    cold: Cold = False,
    separate: Separate = False,
    overrides: Overrides = None,
    compiler: CompilerName = "clang",
    as_json: AsJson = False,
    spike: SpikePrefix = None,
    workspace: Workspace = None,
) -> None:
    """Show a stretch of a call as a pipeline diagram, with the cause of each stall."""
    traced = trace_of(point_from(context), start, skip, count, seed)
    if page:
        make_folder(page.parent)
        write_whole(page, diagram_page(traced))
        note(f"Wrote {page}")
    if as_json:
        print(traced.model_dump_json(indent=1))
    else:
        print(traced.summary if page else diagram_text(traced, lanes, addresses))


def profile(
    context: typer.Context,
    algorithm: Algorithm,
    impl: Impl,
    functions: Annotated[
        list[str] | None,
        typer.Option("--function", metavar="NAME", help="By default, the costliest."),
    ] = None,
    core: CoreName = "inorder",
    size: Size = 1500,
    streams: Streams = 1,
    cold: Cold = False,
    separate: Separate = False,
    overrides: Overrides = None,
    compiler: CompilerName = "clang",
    as_json: AsJson = False,
    spike: SpikePrefix = None,
    workspace: Workspace = None,
    sim: Sim = "spike",
    gem5: Gem5Program = None,
) -> None:
    """Show a call's cycles by function, and by instruction in the costliest."""
    found = profile_of(point_from(context))
    print(found.model_dump_json(indent=1) if as_json else found.as_text(functions or ()))


def explain(
    instruction: Annotated[str, typer.Argument(help="Its mnemonic, or just the middle of that.")],
    spike: SpikePrefix = None,
    workspace: Workspace = None,
) -> None:
    """Show an instruction's encoding and operation, and step through its example on Spike."""
    print(explanation(load_isa().instruction(instruction)))
