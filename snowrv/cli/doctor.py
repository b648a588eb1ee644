"""Checks that each tool is there, and that they work together."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from snowrv.build.llvm.find import find_patched_clang
from snowrv.build.tools import CLANG, DTC, GCC, HOST_CXX, LLD, OPENSTA, VERILATOR, YOSYS, Tool
from snowrv.errors import SnowrvError
from snowrv.measure.point import Point
from snowrv.measure.timed_call import measure
from snowrv.sim.protocol import Check
from snowrv.sim.registry import SIMULATORS
from snowrv.spec.core import load_core
from snowrv.workloads.catalogue import all_kernels


@dataclass(frozen=True)
class Finding:
    subject: str
    required: bool
    works: bool
    detail: str


def _version(tool: Tool) -> str:
    return tool.version


def _trial_run() -> str:
    kernel = max(all_kernels(), key=lambda kernel: len(kernel.implementation.extensions))
    record = measure(Point(kernel, load_core("inorder"), bytes=64))
    return f"{kernel} gave the right output in {record.cycles} cycles"


def examine() -> Iterator[Finding]:
    tools = {CLANG: True, LLD: True, HOST_CXX: True}
    tools |= dict.fromkeys([GCC, DTC, YOSYS, OPENSTA, VERILATOR], False)
    checks = [
        Check(tool.command, partial(_version, tool), needed) for tool, needed in tools.items()
    ]
    checks.append(Check("patched LLVM", lambda: find_patched_clang().path, required=False))
    checks += [check for simulator in SIMULATORS.values() for check in simulator.checks()]
    for check in [*checks, Check("trial run", _trial_run)]:
        try:
            yield Finding(check.subject, check.required, True, check.describe())
        except SnowrvError as error:
            yield Finding(check.subject, check.required, False, str(error))
