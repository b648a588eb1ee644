"""Drives units in Verilator, against the functions that the simulators run."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from snowrv.build.cache import Ingredient, cached
from snowrv.build.generate.headers import plugin_headers
from snowrv.build.generate.render import render_file
from snowrv.build.tools import VERILATOR, run
from snowrv.spec.isa.loading import load_isa
from snowrv.spec.isa.model import Instruction
from snowrv.support import paths
from snowrv.support.documents import read
from snowrv.support.files import write_files
from snowrv.synth.units import Unit

RANDOM_CASES = 100_000
TEMPLATES = Path(__file__).parent / "templates"
_FLAGS = (
    *("-Wall", "--cc", "--exe", "--top-module", "bench", "-CFLAGS", "-std=c++20"),
    *("-MAKEFLAGS", "OPT_FAST=-O1", "--unroll-stmts", "1"),  # unrolled, it takes minutes to build
)


@dataclass(frozen=True)
class _Subject:
    unit: Unit
    instruction: Instruction | None


def bench_sources(units: Sequence[Unit]) -> dict[str, str]:
    isa = load_isa()
    subjects = [
        _Subject(unit, instruction) for unit in units for instruction in unit.instructions or [None]
    ]
    values = {"subjects": subjects, "isa": isa, "registers": ["vd", "vs2", "vs1"]}
    names = ("bench.sv", "subjects.hpp")
    made = {name: render_file(TEMPLATES / f"{name}.j2", **values) for name in names}
    return made | plugin_headers(isa)


def wrong_units(units: Sequence[Unit]) -> dict[str, str]:
    """The first wrong case of each unit that has one. Any warning of Verilator's is an error."""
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
            jobs = ["--build", "-j", str(len(os.sched_getaffinity(0)))]
            command = [VERILATOR.path, *_FLAGS, *jobs, "--Mdir", ".", "bench.sv", "main.cpp"]
            run(command, cwd=scratch)
            (folder / "verdicts").write_text(run([scratch / "Vbench", str(RANDOM_CASES)]), "utf-8")

    key: list[Ingredient] = [
        VERILATOR.version,
        *_FLAGS,
        str(RANDOM_CASES),
        *generated.values(),
        *files,
    ]
    lines = (cached("equivalence", key, build) / "verdicts").read_text("utf-8").splitlines()
    verdicts = (line.split("\t") for line in reversed(lines))
    return {name: problem for name, problem in verdicts if problem}
