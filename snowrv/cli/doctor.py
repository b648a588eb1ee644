"""Gives each tool a little real work, and says which did it."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from snowrv.build.libraries import picolibc
from snowrv.build.llvm.find import find_patched_clang
from snowrv.build.tools import (
    CLANG,
    DTC,
    GCC,
    HOST_CXX,
    LINUX_GCC,
    LLD,
    OPENSTA,
    VERILATOR,
    YOSYS,
    Tool,
    run,
)
from snowrv.errors import SnowrvError, ToolError
from snowrv.measure.point import Point
from snowrv.measure.timed_call import measure
from snowrv.sim.protocol import Check
from snowrv.sim.registry import SIMULATORS
from snowrv.spec.core import has_vectors
from snowrv.spec.core_files import load_core
from snowrv.spec.isa.loading import built_in_isa
from snowrv.support import paths, workspace
from snowrv.synth.results import recorded_synthesis
from snowrv.synth.units import Unit, all_units
from snowrv.workloads.catalogue import all_kernels
from snowrv.workloads.programs import whole_program

_C_PROGRAM = '#include <stdio.h>\nint main(void) { printf("%d", 6 * 7); }\n'


def _trial_run(compiler: str = "clang", vectors: bool = True) -> str:
    """Of the kernel with the most extensions, or else of a scalar one with the fewest."""
    kernels = sorted(all_kernels(), key=lambda kernel: len(kernel.implementation.extensions))
    scalar = (kernel for kernel in kernels if not has_vectors(kernel.implementation.extensions))
    kernel = kernels[-1] if vectors else next(scalar)
    record = measure(Point(kernel, load_core("inorder"), bytes=64, compiler=compiler))
    return f"{kernel} gave the right output in {record.cycles} cycles"


def _trial_program(name: str) -> None:
    core = load_core("inorder")
    with TemporaryDirectory(prefix="snowrv-") as scratch:
        (source := Path(scratch, name)).write_text(_C_PROGRAM, "utf-8")
        if (printed := measure(Point(whole_program([source], core), core)).stdout) != "42":
            raise ToolError(f"a program that should print 42 printed {printed!r}")


def _picolibc() -> str:
    _trial_program("trial.c")
    return str(picolibc())


def _patched_clang() -> str:
    path = find_patched_clang().path
    _trial_run(f"{built_in_isa().vendor}-clang")
    return path


def _smallest_unit() -> Unit:
    recorded = (unit for unit in recorded_synthesis().units if unit.cells and unit.serves)
    return all_units()[min(recorded, key=lambda unit: unit.cells).name]


def _trial_synthesis() -> None:
    from snowrv.synth.flow import synthesise  # numpy is slow to load
    from snowrv.synth.library import read_library

    synthesise(_smallest_unit(), read_library())


def _trial_bench() -> None:
    from snowrv.synth.equivalence import check_units

    for problem in check_units([_smallest_unit()]).problems.values():
        raise ToolError(problem)


def _tried(tool: Tool, trial: Callable[[], object], required: bool = False) -> Check:
    def describe() -> str:
        version = tool.version
        trial()
        return version

    return Check(tool.name, describe, required)


def _checks() -> list[Check]:
    trial_run, trial_synthesis = cache(_trial_run), cache(_trial_synthesis)
    return [
        *(_tried(tool, trial_run, required=True) for tool in (CLANG, LLD, HOST_CXX)),
        _tried(GCC, lambda: _trial_run("gcc", vectors=False)),
        _tried(DTC, lambda: run([DTC.path, "-O", "dts"], stdin="/dts-v1/; / {};")),
        *(_tried(tool, trial_synthesis) for tool in (YOSYS, OPENSTA)),
        _tried(VERILATOR, _trial_bench),
        Check("patched LLVM", _patched_clang, required=False),
        Check("picolibc", _picolibc, required=False),
        _tried(LINUX_GCC, lambda: _trial_program("trial.cpp")),
        *(check for simulator in SIMULATORS.values() for check in simulator.checks()),
        Check("trial run", trial_run),
    ]


def doctor() -> None:
    """Try each tool, build the simulator and run a kernel."""
    broken = []
    for check in _checks():
        try:
            status, detail = "ok", check.describe()
        except SnowrvError as error:
            status, detail = "BROKEN" if check.required else "optional", str(error)
            if check.required:
                broken.append(detail)
        print(f"{status:<8} {check.subject}: {detail}")
    print(f"{'':<8} cache: {paths.cache_root()}")
    print(f"{'':<8} workspace: {workspace.root() or 'none'}")
    if broken:
        raise ToolError(broken[0])
