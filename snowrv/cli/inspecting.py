"""The commands that show what there is, and why a kernel takes the time that it does."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table

from snowrv.cli.options import AsJson
from snowrv.measure.leakage import verdict_on_each_xlen
from snowrv.measure.point import Point
from snowrv.measure.profile import profile_of
from snowrv.measure.trace import MAX_STEPS, trace_of
from snowrv.report.diagram import PAGE_SIGNATURE, diagram_page, diagram_text
from snowrv.report.explain import explanation
from snowrv.report.listing import profile_text
from snowrv.sim.registry import simulator
from snowrv.spec.core_files import load_core, named_cores
from snowrv.spec.isa.loading import built_in_isa, load_isa
from snowrv.support.files import make_folder, write_whole
from snowrv.support.folder import make_way
from snowrv.support.progress import note, run_all
from snowrv.workloads.catalogue import all_kernels, kernels_of
from snowrv.workloads.programs import counting


def list_implementations(
    algorithm: Annotated[str | None, typer.Argument(help="By default, all.")] = None,
    as_json: AsJson = False,
) -> None:
    """List the implementations, each with the result of a constant-time test."""
    kernels = list(kernels_of(algorithm).values()) if algorithm else all_kernels()
    cores = {name: load_core(name) for name in named_cores()}
    simulator().prepare(built_in_isa())
    verdicts = run_all(
        "Testing timing", lambda kernel: verdict_on_each_xlen(kernel, cores["inorder"]), kernels
    )
    rows = [
        {"algorithm": kernel.algorithm, "impl": kernel.impl, **dict(verdict)}
        | {"kernels": [choice.name for choice in kernel.choices]}
        | {"xlens": sorted(form.xlen for form in kernel.forms)}
        | kernel.implementation.model_dump(include={"role", "extensions"})
        for kernel, verdict in zip(kernels, verdicts, strict=True)
    ]
    if as_json:
        described = [{"name": n, "description": c.settings.description} for n, c in cores.items()]
        instructions = [
            {"mnemonic": i.mnemonic, "extension": i.extension.name, "synopsis": i.spec.synopsis}
            for i in load_isa().instructions
        ]
        listing = {"implementations": rows, "cores": described, "instructions": instructions}
        print(json.dumps(listing, indent=1))
        return
    table = Table("algorithm", "impl", "constant time", "for", "role", box=None, pad_edge=False)
    for kernel, verdict in zip(kernels, verdicts, strict=True):
        passed = "yes*" if verdict.unreached else "yes"
        answer, role = passed if verdict.constant_time else "no", kernel.implementation.role
        if kernel.choices:
            role += f" (the fastest of {', '.join(each.full_impl for each in kernel.choices)})"
        bases = " ".join(f"RV{form.xlen}" for form in reversed(kernel.forms))
        table.add_row(kernel.algorithm, kernel.impl, answer, bases, role)
    Console(markup=False, highlight=False).print(table)
    for kernel, verdict in zip(kernels, verdicts, strict=True) if algorithm else ():
        if verdict.leak:
            print(f"In {kernel.impl}, {verdict.leak}.")
    if any(verdict.unreached for verdict in verdicts):
        print("* Some of its code went unreached, and so untested. --json says where.")
    print(
        "", *(f"core {name}: {core.settings.description}" for name, core in cores.items()), sep="\n"
    )


def trace(
    point: Point,
    start: Annotated[
        str | None, typer.Option("--from", metavar="FUNCTION", help="Start at its first call.")
    ] = None,
    function: Annotated[
        str | None, typer.Option(metavar="NAME", help="Trace only a program's calls of it.")
    ] = None,
    skip: Annotated[int, typer.Option(min=0, max=10**12, help="Instructions to pass first.")] = 0,
    count: Annotated[int, typer.Option(min=1, max=MAX_STEPS, help="Instructions to show.")] = 40,
    lanes: Annotated[bool, typer.Option("--lanes", help="Show each vector result.")] = False,
    addresses: Annotated[bool, typer.Option("--addresses", help="Show each access.")] = False,
    seed: Annotated[int, typer.Option(help="Each gives other keys and data.")] = 0,
    page: Annotated[
        Path | None, typer.Option("--html", metavar="FILE", help="Write a page.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show part of a call as a pipeline diagram, with the cause of each stall."""
    point = replace(point, kernel=counting(point.kernel, function)) if function else point
    traced = trace_of(point, start, skip, count, seed)
    if page:
        make_folder(page.parent)
        make_way(page, PAGE_SIGNATURE)
        write_whole(page, diagram_page(traced))
        note(f"Wrote {page}")
    if as_json:
        print(traced.model_dump_json(indent=1))
    else:
        print(traced.summary if page else diagram_text(traced, lanes, addresses))


def profile(
    point: Point,
    functions: Annotated[
        list[str] | None,
        typer.Option("--function", metavar="NAME", help="List all of it, not the hottest loop."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show a call's cycles by function, and by instruction in the hottest loop."""
    found = profile_of(point)
    print(found.model_dump_json(indent=1) if as_json else profile_text(found, functions or ()))


def explain(
    instruction: Annotated[str, typer.Argument(help="Its mnemonic, or just the middle of that.")],
) -> None:
    """Show an instruction's encoding and operation, and step through its example."""
    print(explanation(load_isa().instruction(instruction)))
