"""Runs a program's calls on gem5."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from snowrv.build.program import Program
from snowrv.build.tools import run
from snowrv.sim.gem5.find import find_gem5
from snowrv.sim.gem5.statistics import events, read_statistics
from snowrv.sim.gem5.translate import gem5_parameters
from snowrv.sim.job import lay_out, read_job, write_ram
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


@dataclass(frozen=True)
class Gem5Run:
    monitored: _Monitored
    memory: bytes  # the job's image afterwards
    statistics: dict[str, float]  # of the last call


def run_gem5(
    program: Program,
    core: Core,
    calls: Sequence[Call],
    limits: Sequence[int],
    timed: bool = True,
) -> Gem5Run:
    """`limits` stop each call, in instructions."""
    gem5, image, symbols = find_gem5(program.isa), lay_out(program, calls), program.symbols
    with TemporaryDirectory(prefix="snowrv-") as scratch:
        folder, ram = Path(scratch), Path(scratch, "ram")
        write_ram(ram, program, image)
        (folder / "program.elf").write_bytes(program.content)
        job = {
            "core": gem5_parameters(core.settings, gem5.isa, timed),
            "elf": str(folder / "program.elf"),
            "ram": {"file": str(ram), "start": program.text.start, "bytes": ram.stat().st_size},
            "monitor": {
                "call": symbols["harness_call"],
                "resume": symbols["harness_resume"],
                "trap_handler": symbols["harness_trap"],
                "limits": list(limits),
            },
        }
        (folder / "job.json").write_text(json.dumps(job), "utf-8")
        script = paths.GEM5_MODEL / "run_job.py"
        run([gem5.program, f"--outdir={folder}", script, folder / "job.json"])
        return Gem5Run(
            _Monitored.model_validate_json((folder / "report.json").read_bytes()),
            read_job(ram, program, image),
            read_statistics((folder / "stats.txt").read_text("utf-8")),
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
        events=events(run.statistics) if on_spike.profile else {},
    )
    profile = [
        labels.get(pc, unknown).model_copy(update={"pc": pc, "count": count, "cycles": spent})
        for pc, count, spent in (rows if on_spike.profile else ())
    ]
    return on_spike.model_copy(update={"totals": totals, "profile": profile})


def repeat_on_gem5(on_spike: Outcome, core: Core, timed: bool) -> Outcome:
    """Repeats the calls that ended on Spike, which has checked their every access."""
    ended, program, calls = on_spike.report.calls, on_spike.program, on_spike.calls
    if not ended:
        return on_spike
    limits = [2 * report.totals.instructions + 1000 for report in ended]
    done = run_gem5(program, core, calls, limits, timed)
    reports = [_call_report(done, i, ended[i]) for i in range(len(done.monitored.profiles))]
    fault = on_spike.report.fault
    # Only Spike scrambles what one call leaves for the next, so gem5 must take the same path.
    counts = [
        (ours.totals.instructions, spikes.totals.instructions)
        for ours, spikes in zip(reports, ended, strict=False)
    ]
    if differing := [index for index, (ours, spikes) in enumerate(counts) if ours != spikes]:
        reports, (ours, spikes) = reports[: differing[0]], counts[differing[0]]
        entry = program.symbols[calls[len(reports)].function]
        fault = Fault(
            kind="diverged",
            pc=entry,
            instruction=f"{ours:,} instructions on gem5, and {spikes:,} on Spike",
        )
    elif done.monitored.cause == "trap":
        cause, pc, value = done.monitored.trap
        fault = Fault(kind="trap", pc=pc, instruction="only on gem5", value=cause, trap_value=value)
    elif len(reports) < len(ended):
        pc, limit = done.monitored.last_address, limits[len(reports)]
        fault = Fault(kind="limit", pc=pc, instruction="only on gem5", value=limit)
    report = Report(calls=reports, fault=fault, reached=on_spike.report.reached)
    return Outcome(program, calls, on_spike.image, done.memory, report, done.statistics)
