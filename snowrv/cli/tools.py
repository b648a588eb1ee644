"""The commands that make and check tools, sources and hardware."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from snowrv.build.compilers import TARGET_FLAG
from snowrv.build.generate.outputs import (
    is_own_checkout,
    stale_files,
    write_build_folder,
    write_committed,
)
from snowrv.build.llvm.build import build_llvm
from snowrv.build.llvm.find import find_patched_clang
from snowrv.cli.options import AsJson
from snowrv.errors import WrongResultError
from snowrv.sim.gem5.find import untried_source
from snowrv.spec.isa.loading import built_in_isa, load_isa
from snowrv.support import paths
from snowrv.support.progress import note
from snowrv.support.starter import start_workspace
from snowrv.support.workspace import root as workspace_root
from snowrv.synth.units import find_units


def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    example: Annotated[
        str, typer.Option(metavar="NAME", help="speck, with a vector instruction, or scalar.")
    ] = "speck",
) -> None:
    """Start a workspace, with a working example of an instruction, a kernel and a study."""
    start_workspace(folder, example)
    print(
        f"Made {folder}. Commands that you run inside it see its material; start at its README.md"
    )


def generate(
    only_check: Annotated[bool, typer.Option("--check", help="Fail if it is stale.")] = False,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="By default, build/generated.")
    ] = None,
) -> None:
    """Write the ISA manual, the assembler macros, the Verilog and the other tools' sources."""
    isa, committed = load_isa(), is_own_checkout()
    out = out or (paths.ROOT if committed else workspace_root() or Path()) / "build" / "generated"
    if warning := untried_source(out):  # gem5's build runs this before it compiles anything
        note(f"warning: {warning}")
    if not only_check:
        if committed:
            write_committed(isa)
        write_build_folder(isa, out, with_manual=not committed)
        print(
            f"Wrote the manual, the LLVM patches, the Verilog and {out}"
            if committed
            else f"Wrote {out}"
        )
    elif stale := stale_files(built_in_isa()):
        raise WrongResultError(f"stale: {', '.join(map(str, stale))}; run `snowrv generate`")
    else:
        print("The manual, the LLVM patches and the generated Verilog are current")


def synth(
    units: Annotated[
        list[str] | None, typer.Argument(metavar="[UNIT]...", help="By default, all.")
    ] = None,
    liberty: Annotated[Path | None, typer.Option(metavar="FILE", help="Your cell library.")] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write each pipelined netlist there.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Check and pipeline each unit's Verilog, and give its area, delay and energy."""
    from snowrv.synth.run import run_synthesis, write_netlists  # numpy is slow to load

    chosen = find_units(units or ())
    done = run_synthesis(chosen, liberty)
    if out:
        write_netlists([unit for unit in chosen if unit.name in done.by_name], liberty, out)
    if as_json:
        print(done.model_dump_json(indent=1))
    else:
        from snowrv.report import costs  # pandas takes a second to load

        makers = [costs.units_table, costs.state_table, costs.latency_table]
        makers += [costs.hosted_table, costs.generated_table]
        tables = [make(done) for make in makers]
        print(*(table.as_text() for table in tables if len(table.data)), sep="\n\n\n")
    for warning in done.warnings:
        note(f"warning: {warning}")
    done.raise_failures()


def llvm(
    source: Annotated[
        Path | None, typer.Option(metavar="PATH", help="LLVM's source, as a tarball or a tree.")
    ] = None,
) -> None:
    """Build LLVM with the patches, unless that is done, and print the folder of its tools."""
    if not os.environ.get("SNOWRV_LLVM"):
        build_llvm(load_isa(), source)
    print(Path(find_patched_clang().path).parent)


def cc() -> None:
    """Run the patched C compiler, with clang's arguments."""
    clang = find_patched_clang().path
    os.execv(clang, [clang, TARGET_FLAG, *sys.argv[sys.argv.index("cc") + 1 :]])
