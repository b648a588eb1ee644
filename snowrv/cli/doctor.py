"""Checks that each tool is there, and that they work together."""

from functools import partial

from snowrv.build.libraries import picolibc
from snowrv.build.llvm.find import find_patched_clang
from snowrv.build.tools import CLANG, DTC, GCC, HOST_CXX, LLD, OPENSTA, VERILATOR, YOSYS, Tool
from snowrv.errors import SnowrvError, ToolError
from snowrv.measure.point import Point
from snowrv.measure.timed_call import measure
from snowrv.sim.protocol import Check
from snowrv.sim.registry import SIMULATORS
from snowrv.spec.core_files import load_core
from snowrv.support import paths, workspace
from snowrv.synth.results import recorded_synthesis
from snowrv.synth.units import all_units
from snowrv.workloads.catalogue import all_kernels


def _version(tool: Tool) -> str:
    return tool.version


def _trial_run() -> str:
    kernel = max(all_kernels(), key=lambda kernel: len(kernel.implementation.extensions))
    record = measure(Point(kernel, load_core("inorder"), bytes=64))
    return f"{kernel} gave the right output in {record.cycles} cycles"


def _trial_synthesis() -> str:
    from snowrv.synth.flow import synthesise  # numpy is slow to load
    from snowrv.synth.library import read_library

    smallest = min(
        (unit for unit in recorded_synthesis().units if unit.cells), key=lambda unit: unit.cells
    )
    library = read_library()
    figures = synthesise(all_units()[smallest.name], library).figures
    return f"{smallest.name} came to {figures['cells']:.0f} cells of {library.name}"


def doctor() -> None:
    """Check the tools, build the simulator and try a run."""
    tools = {CLANG: True, LLD: True, HOST_CXX: True}
    tools |= dict.fromkeys([GCC, DTC, YOSYS, OPENSTA, VERILATOR], False)
    checks = [
        Check(tool.command, partial(_version, tool), needed) for tool, needed in tools.items()
    ]
    checks.append(Check("trial synthesis", _trial_synthesis, required=False))
    checks.append(Check("patched LLVM", lambda: find_patched_clang().path, required=False))
    checks.append(Check("picolibc", lambda: str(picolibc()), required=False))
    checks += [check for simulator in SIMULATORS.values() for check in simulator.checks()]
    broken = []
    for check in [*checks, Check("trial run", _trial_run)]:
        try:
            status, detail = "ok", check.describe()
        except SnowrvError as error:
            status, detail = "BROKEN" if check.required else "optional", str(error)
            broken += [detail] * check.required
        print(f"{status:<8} {check.subject}: {detail}")
    print(f"{'':<8} cache: {paths.cache_root()}")
    print(f"{'':<8} workspace: {workspace.root() or 'none'}")
    if broken:
        raise ToolError(broken[0])
