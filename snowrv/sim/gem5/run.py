"""Runs a program's calls on gem5."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from snowrv.build.program import PAGE, Program
from snowrv.build.tools import run
from snowrv.sim.gem5.find import find_gem5
from snowrv.sim.gem5.statistics import events, read_statistics
from snowrv.sim.gem5.translate import gem5_parameters
from snowrv.sim.job import Image, lay_out, program_memory, read_job, write_ram
from snowrv.sim.outcome import CallReport, Fault, Outcome, Report, Reported, Site, Totals
from snowrv.spec.core import Core
from snowrv.support import paths
from snowrv.workloads.calls import Call


class _Monitored(Reported):
    cause: str
    profiles: list[list[tuple[int, int, int]]]  # address, count and cycles
    busy_cycles: list[int]
    trap: tuple[int, int, int]  # cause, address and value
    last_address: int
    calls: int
    exit_code: int


@dataclass(frozen=True)
class Gem5Run:
    monitored: _Monitored
    memory: bytes  # the job's image afterwards
    statistics: dict[str, float]  # of the last call, or of a program's first
    output: str


def _memory(program: Program, image: Image, ram: Path) -> dict[str, Any]:
    """gem5 loads a whole program from its ELF, and nothing reads its memory afterwards."""
    start = program.lowest_page
    if program.is_whole:
        return {"file": "", "start": start, "bytes": image.start + PAGE - start}
    write_ram(ram, program, image)
    return {"file": str(ram), "start": start, "bytes": ram.stat().st_size}


def _watched(program: Program, calls: Sequence[Call]) -> dict[str, int]:
    if not program.is_whole:
        symbols = {
            "call": "harness_call",
            "resume": "harness_resume",
            "trap_handler": "harness_trap",
        }
        return {name: program.symbols[symbol] for name, symbol in symbols.items()}
    memory = program_memory(program)
    return {
        "heap_start": memory.heap.start,
        "heap_end": memory.heap.stop,
        "stack_pointer": memory.stack_pointer,
        "function": program.timed_address(calls[0].function) or 0,
    }


def run_gem5(
    program: Program,
    core: Core,
    calls: Sequence[Call],
    limits: Sequence[int],
    timed: bool = True,
) -> Gem5Run:
    """`limits` stop each call, in instructions."""
    gem5, image = find_gem5(program.isa), lay_out(program, calls)
    with TemporaryDirectory(prefix="snowrv-") as scratch:
        folder, ram = Path(scratch), Path(scratch, "ram")
        (folder / "program.elf").write_bytes(program.content)
        job = {
            "core": gem5_parameters(core.settings, gem5.isa, timed),
            "elf": str(folder / "program.elf"),
            "ram": _memory(program, image, ram),
            "monitor": {"limits": list(limits), **_watched(program, calls)},
        }
        (folder / "job.json").write_text(json.dumps(job), "utf-8")
        script = paths.GEM5_MODEL / "run_job.py"
        run([gem5.program, f"--outdir={folder}", script, folder / "job.json"])
        return Gem5Run(
            _Monitored.model_validate_json((folder / "report.json").read_bytes()),
            b"" if program.is_whole else read_job(ram, program, image),
            read_statistics((folder / "stats.txt").read_text("utf-8")),
            (folder / "output").read_text("utf-8", errors="replace"),
        )


def _call_report(run: Gem5Run, index: int, on_spike: CallReport) -> CallReport:
    """Every count is gem5's. Spike gives only each address's mnemonic, and the stack's depth."""
    labels = {site.pc: site for site in on_spike.profile}
    unknown = Site(pc=0, mnemonic="unknown", instruction_class="unknown", count=0, cycles=0)
    rows, busy = run.monitored.profiles[index], run.monitored.busy_cycles[index]
    cycles = sum(row[2] for row in rows)
    totals = Totals(
        cycles=cycles,
        issue_cycles=busy,
        instructions=sum(row[1] for row in rows),
        stalls={"commit": cycles - busy},
        events=events(run.statistics) if on_spike.profile and on_spike.calls <= 1 else {},
    )
    profile = [
        labels.get(pc, unknown).model_copy(update={"pc": pc, "count": count, "cycles": spent})
        for pc, count, spent in (rows if on_spike.profile else ())
    ]
    of_program = {"calls": run.monitored.calls, "exit_code": run.monitored.exit_code}
    counts = {"totals": totals, "profile": profile} | (of_program if on_spike.calls else {})
    return on_spike.model_copy(update=counts)


def repeat_on_gem5(on_spike: Outcome, core: Core, timed: bool) -> Outcome:
    """Repeats the calls that ended on Spike, which has checked their every access."""
    ended, program, calls = on_spike.report.calls, on_spike.program, on_spike.calls
    if not ended or (program.is_whole and not ended[0].calls):
        return on_spike
    limits = [2 * max(each.totals.instructions, each.all_instructions) + 1000 for each in ended]
    done = run_gem5(program, core, calls, limits, timed)
    reports = [_call_report(done, i, ended[i]) for i in range(len(done.monitored.profiles))]
    fault = on_spike.report.fault
    # Only Spike scrambles what one call leaves for the next, so gem5 must take the same path,
    # unless the path can depend on the time.
    differing = [
        (index, ours.totals.instructions, spikes.totals.instructions)
        for index, (ours, spikes) in enumerate(zip(reports, ended, strict=False))
        if ours.totals.instructions != spikes.totals.instructions and not spikes.read_counters
    ]
    if differing:
        index, ours, spikes = differing[0]
        reports = reports[:index]
        fault = Fault(
            kind="diverged",
            pc=program.symbols.get(calls[index].function, program.entry),
            instruction=f"{ours:,} instructions on gem5, and {spikes:,} on Spike",
        )
    elif done.monitored.cause == "trap":
        cause, pc, value = done.monitored.trap
        fault = Fault(kind="trap", pc=pc, instruction="only on gem5", value=cause, trap_value=value)
    elif len(reports) < len(ended):
        pc, limit = done.monitored.last_address, limits[len(reports)]
        fault = Fault(kind="limit", pc=pc, instruction="only on gem5", value=limit)
    report = Report(calls=reports, fault=fault, reached=on_spike.report.reached, output=done.output)
    return Outcome(program, calls, on_spike.image, done.memory, report, done.statistics)
