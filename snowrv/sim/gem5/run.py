"""Runs a program's calls on gem5."""

import json
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from snowrv.build.program import Program
from snowrv.sim.gem5.find import find_gem5
from snowrv.sim.gem5.statistics import events, read_statistics
from snowrv.sim.gem5.translate import gem5_parameters
from snowrv.sim.job import Image, lay_out, read_job, write_ram
from snowrv.sim.repeat import Monitored, Repetition
from snowrv.sim.surroundings import run_simulator
from snowrv.spec.core import Core
from snowrv.support import paths
from snowrv.workloads.calls import Call


def _memory(program: Program, image: Image, ram: Path) -> dict[str, Any]:
    """gem5 loads a whole program from its ELF, and nothing reads its memory afterwards."""
    start = program.lowest_page
    if program.is_whole:
        return {"file": "", "start": start, "bytes": image.start - start}
    write_ram(ram, program, image)
    return {"file": str(ram), "start": start, "bytes": ram.stat().st_size}


def _watched(program: Program) -> dict[str, int]:
    if not program.is_whole:
        symbols = {
            "call": "harness_call",
            "resume": "harness_resume",
            "trap_handler": "harness_trap",
        }
        return {name: program.symbols[symbol] for name, symbol in symbols.items()}
    return {"is_program": True}


def run_gem5(
    program: Program,
    core: Core,
    calls: Sequence[Call],
    limits: Sequence[int],
    timed: bool = True,
) -> Repetition:
    """`limits` stop each call, in instructions."""
    gem5, image = find_gem5(program.isa), lay_out(program, calls)
    with TemporaryDirectory(prefix="snowrv-") as scratch:
        folder, ram = Path(scratch), Path(scratch, "ram")
        (folder / "program.elf").write_bytes(program.content)
        job = {
            "core": gem5_parameters(core.settings, gem5.isa, timed),
            "elf": str(folder / "program.elf"),
            "ram": _memory(program, image, ram),
            "monitor": {"limits": list(limits), **_watched(program)},
        }
        (folder / "job.json").write_text(json.dumps(job), "utf-8")
        script = paths.GEM5_MODEL / "run_job.py"
        command: list[str | Path] = [
            gem5.program,
            f"--outdir={folder}",
            script,
            folder / "job.json",
        ]
        _, effects = run_simulator(command, program, core, calls)
        statistics = read_statistics((folder / "stats.txt").read_text("utf-8"))
        return Repetition(
            Monitored.model_validate_json((folder / "report.json").read_bytes()),
            b"" if program.is_whole else read_job(ram, program, image),
            statistics,
            events(statistics),
            effects,
        )
