"""Drives units in Verilator, against the functions that the simulators run."""

import os
import re
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from snowrv.build.cache import Ingredient, cached
from snowrv.build.generate.headers import plugin_headers
from snowrv.build.generate.render import render_file
from snowrv.build.tools import HOST_CXX, MAKE, VERILATOR, run, run_for_messages
from snowrv.errors import ToolError
from snowrv.spec.isa.fields import FIELDS
from snowrv.spec.isa.loading import load_isa
from snowrv.spec.isa.model import Instruction
from snowrv.support import paths
from snowrv.support.documents import read
from snowrv.support.files import write_files
from snowrv.synth.units import Unit

RANDOM_CASES = 100_000
TEMPLATES = Path(__file__).parent / "templates"
_FLAGS = (
    *("-Wall", "-Wno-fatal", "--cc", "--exe", "--top-module", "bench", "-CFLAGS", "-std=c++20"),
    *("--unroll-stmts", "1"),  # unrolled, it takes minutes to build
)
_LIBRARY = ("verilated.o", "verilated_threads.o")
_WARNING = re.compile(r"^%Warning-(\w+): (?:\./)?([^:]+):(\d+):\d+: (.*)", re.MULTILINE)


@dataclass(frozen=True)
class _Subject:
    unit: Unit
    instruction: Instruction | None


def bench_sources(units: Sequence[Unit]) -> dict[str, str]:
    isa = load_isa()
    subjects = [
        _Subject(unit, instruction) for unit in units for instruction in unit.instructions or [None]
    ]
    values = {
        "subjects": subjects,
        "isa": isa,
        "slots": [FIELDS[name].low for name in ("vd", "vs2", "vs1")],
    }
    names = ("bench.sv", "subjects.hpp")
    made = {name: render_file(TEMPLATES / f"{name}.j2", **values) for name in names}
    return made | plugin_headers(isa)


@dataclass(frozen=True)
class Findings:
    problems: dict[str, str] = field(default_factory=dict)  # of each unit that has one
    warnings: list[str] = field(default_factory=list)  # Verilator's


def _make(scratch: Path) -> None:
    """Verilator's own run-time library takes longer than a small unit, so it is kept."""
    make = [MAKE.path, "-f", "Vbench.mk", f"-j{len(os.sched_getaffinity(0))}", "OPT_FAST=-O1"]

    def build_library(folder: Path) -> None:
        run([*make, *_LIBRARY], cwd=scratch)
        for name in _LIBRARY:
            shutil.copy(scratch / name, folder)

    library = cached("verilator", [VERILATOR.version, HOST_CXX.version, *_FLAGS], build_library)
    for name in _LIBRARY:
        shutil.copy(library / name, scratch)
    run([*make, *(f"--assume-old={name}" for name in _LIBRARY)], cwd=scratch)


def _on_one_bench(units: Sequence[Unit]) -> Findings:
    generated = bench_sources(units)
    verilog = sorted({path for unit in units for path in unit.sources})
    files = [*verilog, *sorted((paths.RTL / "bench").glob("*.[ch]pp"))]

    def build(folder: Path) -> None:
        # Not in the cache, whose path may have spaces: Verilator's makefiles refuse those.
        with TemporaryDirectory(prefix="snowrv-") as name:
            scratch = Path(name)
            write_files(scratch, generated)
            for path in files:
                (scratch / path.name).write_text(read(path, "text"), "utf-8")
            command = [VERILATOR.path, *_FLAGS, "--Mdir", ".", "bench.sv", "main.cpp"]
            (folder / "messages").write_text(run_for_messages(command, cwd=scratch), "utf-8")
            _make(scratch)
            (folder / "verdicts").write_text(run([scratch / "Vbench", str(RANDOM_CASES)]), "utf-8")

    key: list[Ingredient] = [VERILATOR.version, *_FLAGS, str(RANDOM_CASES), *generated.values()]
    folder, places = cached("equivalence", [*key, *files], build), {p.name: p for p in verilog}
    verdicts = (line.split("\t") for line in (folder / "verdicts").read_text("utf-8").splitlines())
    warnings = _WARNING.findall((folder / "messages").read_text("utf-8"))
    return Findings(
        {name: problem for name, problem in reversed([*verdicts]) if problem},
        [
            f"{places.get(file, file)}:{line}: {text} ({kind})"
            for kind, file, line, text in warnings
        ],
    )


def _apart_if_need_be(units: Sequence[Unit]) -> Iterator[Findings]:
    try:
        yield _on_one_bench(units)
    except ToolError as error:
        if len(units) == 1:
            yield Findings({units[0].name: str(error)})
        for unit in units if len(units) > 1 else ():
            yield from _apart_if_need_be([unit])


def check_units(units: Sequence[Unit]) -> Findings:
    """A unit's problem is its first wrong case, or why it does not compile."""
    _ = VERILATOR.path, MAKE.path, HOST_CXX.path  # a missing tool is no unit's fault
    shipped = [unit for unit in units if unit.is_shipped]
    benches = filter(None, [shipped, [unit for unit in units if not unit.is_shipped]])
    found = [each for bench in benches for each in _apart_if_need_be(bench)]
    return Findings(
        {name: problem for each in found for name, problem in each.problems.items()},
        list(dict.fromkeys(warning for each in found for warning in each.warnings)),
    )
