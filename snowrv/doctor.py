"""Checks that each tool is there, and that they work together."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from snowrv.core import load_core
from snowrv.errors import SnowrvError
from snowrv.gem5.find import find_gem5
from snowrv.kernels import find_kernel
from snowrv.llvm.find import find_patched_clang
from snowrv.measure import measure
from snowrv.point import Point
from snowrv.toolchain.spike import build_simulator, find_spike
from snowrv.toolchain.tools import CLANG, DTC, GCC, HOST_CXX, LLD, OPENSTA, VERILATOR, YOSYS, Tool


@dataclass(frozen=True)
class Finding:
    subject: str
    required: bool
    works: bool
    detail: str


def _probe(subject: str, describe: Callable[[], str], required: bool = True) -> Finding:
    try:
        return Finding(subject, required, True, describe())
    except SnowrvError as error:
        return Finding(subject, required, False, str(error))


def _version(tool: Tool) -> str:
    return tool.version


def _spike() -> str:
    spike = find_spike()
    return f"{spike.version} at {spike.program}"


def _trial_run() -> str:
    record = measure(Point(find_kernel("nea4", "snow"), load_core("inorder"), bytes=64))
    return f"{record.algorithm}/{record.impl} gave the right output in {record.cycles} cycles"


def examine() -> Iterator[Finding]:
    tools = {CLANG: True, LLD: True, HOST_CXX: True, GCC: False, DTC: False}
    tools |= dict.fromkeys([YOSYS, OPENSTA, VERILATOR], False)
    found = [
        _probe(tool.command, partial(_version, tool), needed) for tool, needed in tools.items()
    ]
    found.append(_probe("patched LLVM", lambda: find_patched_clang().path, required=False))
    found.append(_probe("gem5", lambda: find_gem5().version, required=False))
    found.append(_probe("Spike", _spike))
    yield from found
    if all(finding.works for finding in found if finding.required):
        yield (plugin := _probe("plug-in", lambda: str(build_simulator().plugin)))
        if plugin.works:
            yield _probe("trial run", _trial_run)
