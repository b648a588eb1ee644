"""The command line. Results go to standard output, and progress to standard error."""

import json
import os
import sys
from importlib.metadata import version
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated, cast

import typer
from rich.console import Console
from rich.table import Table

from snowrv import paths
from snowrv.check import check_files
from snowrv.core import load_core, shipped_cores
from snowrv.doctor import examine
from snowrv.errors import SnowrvError, ToolError, WrongResultError, choose
from snowrv.generate.outputs import manual_folder, stale_files, write_all
from snowrv.isa import load_isa
from snowrv.kernels import all_kernels, find_kernel
from snowrv.leakage import is_constant_time
from snowrv.llvm.build import build_llvm
from snowrv.llvm.find import find_patched_clang
from snowrv.measure import Point, measure
from snowrv.progress import note, run_all, working
from snowrv.report.summary import summarise
from snowrv.sim.choose import SIMULATORS
from snowrv.study.plan import plan_study
from snowrv.toolchain.program import TARGET_FLAG
from snowrv.toolchain.spike import build_simulator
from snowrv.vectors import load_vectors

app = typer.Typer(
    help="A RISC-V instruction-set laboratory for the SNOW ciphers.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def _use_spike(prefix: Path | None) -> None:
    if prefix:
        os.environ["SNOWRV_SPIKE"] = str(prefix)


def _use_gem5(program: Path | None) -> None:
    if program:
        os.environ["SNOWRV_GEM5"] = str(program)


def _known_simulator(name: str) -> str:
    choose("simulator", name, SIMULATORS)
    return name


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"snowrv {version('snowrv')}")
        raise typer.Exit


AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
CoreName = Annotated[str, typer.Option(help="A shipped core, or the path of a core file.")]
Overrides = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Override a core setting: vector.vlen=512."),
]
Sim = Annotated[
    str,
    typer.Option(help="spike or gem5; `check` also takes gem5-atomic.", callback=_known_simulator),
]
CompilerName = Annotated[
    str, typer.Option(help="clang, snow-clang (patched) or gcc, and any flags: 'snow-clang -O3'.")
]
SpikePrefix = Annotated[
    Path | None,
    typer.Option(metavar="PREFIX", help="Your own Spike installation.", callback=_use_spike),
]
Gem5Program = Annotated[
    Path | None, typer.Option(metavar="PROGRAM", help="Your gem5.opt.", callback=_use_gem5)
]


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    pass


@app.command()
def reproduce(
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to write.")] = Path("results"),
    sim: Sim = "spike",
    spike: SpikePrefix = None,
    gem5: Gem5Program = None,
) -> None:
    """Measure every kernel, print tables beside the published figures, and draw plots."""
    from snowrv.reproduce import reproduce  # pandas and matplotlib take a second to load

    print(*(table.as_text() for table in reproduce(out, sim)), sep="\n\n\n")
    note(f"\nWrote the plots, these tables and every record to {out}")


@app.command("list")
def list_implementations(as_json: AsJson = False, spike: SpikePrefix = None) -> None:
    """List the implementations, each with the result of a constant-time test."""
    kernels, cores = all_kernels(), {name: load_core(name) for name in shipped_cores()}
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


@app.command()
def run(
    algorithm: Annotated[str, typer.Argument(help="As `snowrv list` names it.")],
    impl: Annotated[str, typer.Option(metavar="NAME", help="The implementation.")],
    core: CoreName = "inorder",
    size: Annotated[int, typer.Option("--bytes", help="The size of each message.")] = 1500,
    streams: Annotated[int, typer.Option(help="Messages in the call, each with its own key.")] = 1,
    cold: Annotated[bool, typer.Option("--cold", help="Start with empty caches.")] = False,
    separate: Annotated[bool, typer.Option("--out-of-place", help="Write elsewhere.")] = False,
    sim: Sim = "spike",
    overrides: Overrides = None,
    compiler: CompilerName = "clang",
    as_json: AsJson = False,
    spike: SpikePrefix = None,
    gem5: Gem5Program = None,
) -> None:
    """Time one whole call, and check its output."""
    kernel, settings = find_kernel(algorithm, impl), load_core(core, overrides or ())
    point = Point(kernel, settings, size, streams, not cold, not separate, compiler, sim)
    with working(f"Running {kernel}"):
        record = measure(point)
    print(json.dumps(record.model_dump(), indent=1) if as_json else summarise(record))


@app.command()
def check(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Vector files.")],
    impl: Annotated[str | None, typer.Option(metavar="NAME", help="Only this one.")] = None,
    core: CoreName = "inorder",
    sim: Sim = "spike",
    overrides: Overrides = None,
    compiler: CompilerName = "clang",
    spike: SpikePrefix = None,
    gem5: Gem5Program = None,
) -> None:
    """Run known answers through every implementation of their algorithm."""
    vectors = [load_vectors(path) for path in files]
    settings = load_core(core, overrides or ())
    verdicts = check_files(vectors, impl, settings, compiler, sim)
    for file in vectors:
        if all(verdict.file is not file for verdict in verdicts):
            print(f"skip {file.path}: {file.algorithm} has no '{impl}' implementation")
    for verdict in verdicts:
        total, where = len(verdict.file.cases), f"{verdict.file.path} {verdict.kernel}"
        passed = total - len(verdict.failures)
        print(f"{'ok  ' if passed == total else 'FAIL'} {where}: {passed} of {total} cases passed")
        for failure in verdict.failures:
            print(f"     {failure}")
    if failed := [verdict for verdict in verdicts if verdict.failures]:
        count = sum(len(verdict.failures) for verdict in failed)
        raise WrongResultError(f"{count} failed, first {failed[0].failures[0]}")


@app.command()
def study(
    file: Annotated[Path, typer.Argument(metavar="FILE.toml", help="The study.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to write.")],
    sim: Sim = "spike",
    spike: SpikePrefix = None,
    gem5: Gem5Program = None,
) -> None:
    """Measure each point of a study, and print its series side by side."""
    plan = plan_study(file, sim)
    from snowrv.study.run import run_study  # pandas takes a second to load

    print(run_study(plan, out).as_text())
    note(f"\nWrote this table and every record to {out}")


@app.command()
def generate(
    only_check: Annotated[bool, typer.Option("--check", help="Fail if it is stale.")] = False,
    out: Annotated[Path, typer.Option(metavar="DIR", help="For the headers.")] = (
        paths.ROOT / "build" / "generated"
    ),
) -> None:
    """Write the ISA manual and the LLVM patches, and the headers that builds include."""
    isa = load_isa()
    if not only_check:
        write_all(isa, out)
        print(f"Wrote {manual_folder(isa)}, the LLVM patches and {out}")
    elif stale := stale_files(isa):
        raise WrongResultError(f"stale: {', '.join(map(str, stale))}; run `snowrv generate`")
    else:
        print("The manual and the LLVM patches are current")


@app.command()
def llvm(
    source: Annotated[
        Path | None, typer.Option(metavar="PATH", help="LLVM's source, as a tarball or a tree.")
    ] = None,
) -> None:
    """Build LLVM with the patches, unless that is done, and print the folder of its tools."""
    if not os.environ.get("SNOWRV_LLVM"):
        build_llvm(load_isa(), source)
    print(Path(find_patched_clang().path).parent)


@app.command()
def cc() -> None:
    """Run the patched C compiler, with clang's arguments."""
    clang = find_patched_clang().path
    os.execv(clang, [clang, TARGET_FLAG, *sys.argv[2:]])


@app.command()
def doctor(spike: SpikePrefix = None, gem5: Gem5Program = None) -> None:
    """Check the tools, build the simulator and try a run."""
    broken = []
    for finding in examine():
        status = "ok" if finding.works else "BROKEN" if finding.required else "optional"
        print(f"{status:<8} {finding.subject}: {finding.detail}")
        if finding.required and not finding.works:
            broken.append(finding)
    print(f"{'':<8} cache: {paths.cache_root()}")
    if broken:
        raise ToolError(broken[0].detail)


def main() -> None:
    cast(TextIOWrapper, sys.stdout).reconfigure(errors="backslashreplace")
    try:
        # Every word after `cc` is clang's, even one that looks like our own.
        app(prog_name="snowrv", args=["cc"] if sys.argv[1:2] == ["cc"] else None)
    except SnowrvError as error:
        print(f"snowrv: {error}", file=sys.stderr)
        sys.exit(error.exit_status)
    except OSError as error:
        print(f"snowrv: {error}", file=sys.stderr)
        sys.exit(SnowrvError.exit_status)
