"""For the simulators that repeat calls which Spike has already checked."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from pydantic import Field

from snowrv.sim.outcome import CallReport, Fault, Outcome, Report, Reported, Site, Totals
from snowrv.sim.surroundings import Effects


class Monitored(Reported):
    """What such a simulator saw of the instructions that it committed."""

    cause: str  # of its stop
    profiles: list[list[tuple[int, int, int]]] = Field(default=[])  # address, count and cycles
    busy_cycles: list[int] = Field(default=[])
    trap: tuple[int, int, int] = (0, 0, 0)  # cause, address and value
    last_address: int
    calls: int = 0
    exit_code: int = 0


@dataclass(frozen=True)
class Repetition:
    monitored: Monitored
    memory: bytes  # the job's image afterwards
    # Of the last call, or of a program's first.
    statistics: Mapping[str, float] = field(default_factory=dict)
    events: dict[str, int] = field(default_factory=dict)
    effects: Effects = field(default_factory=Effects)


def _call_report(run: Repetition, index: int, on_spike: CallReport) -> CallReport:
    """Spike gives only each address's mnemonic, and the stack's depth."""
    labels = {site.pc: site for site in on_spike.profile}
    unknown = Site(pc=0, mnemonic="unknown", instruction_class="unknown", count=0, cycles=0)
    rows, busy = run.monitored.profiles[index], run.monitored.busy_cycles[index]
    cycles = sum(row[2] for row in rows)
    totals = Totals(
        cycles=cycles,
        issue_cycles=busy,
        instructions=sum(row[1] for row in rows),
        stalls={"commit": cycles - busy},
        events=run.events if on_spike.profile and on_spike.calls <= 1 else {},
    )
    profile = [
        labels.get(pc, unknown).model_copy(
            update={"pc": pc, "count": count, "cycles": spent, "stalls": None, "demand": None}
        )
        for pc, count, spent in (rows if on_spike.profile else ())
    ]
    of_program = {"calls": run.monitored.calls, "exit_code": run.monitored.exit_code}
    counts = {"totals": totals, "profile": profile, "needs": []} | (
        of_program if on_spike.calls else {}
    )
    return on_spike.model_copy(update=counts)


def repeated(on_spike: Outcome, title: str, run: Callable[[Sequence[int]], Repetition]) -> Outcome:
    """Repeats the calls that ended on Spike. `run` takes a limit of instructions for each."""
    ended, program, calls = on_spike.report.calls, on_spike.program, on_spike.calls
    invocation = calls[0].invocation if calls else None
    if not ended or (
        invocation and (not ended[0].calls or ended[0].exit_code != invocation.exit_code)
    ):
        return on_spike
    limits = [2 * max(each.totals.instructions, each.all_instructions) + 1000 for each in ended]
    limits = [invocation.limit] if invocation and ended[0].read_time else limits
    done = run(limits)
    reports = [_call_report(done, i, ended[i]) for i in range(len(done.monitored.profiles))]
    fault, where = on_spike.report.fault, f"only on {title}"
    # Only Spike scrambles what one call leaves for the next, so the other must take the same path,
    # unless the path can depend on the time.
    differing = [
        (index, ours.totals.instructions, spikes.totals.instructions)
        for index, (ours, spikes) in enumerate(zip(reports, ended, strict=False))
        if ours.totals.instructions != spikes.totals.instructions and not spikes.read_time
    ]
    if differing:
        index, ours, spikes = differing[0]
        reports = reports[:index]
        fault = Fault(
            kind="diverged",
            pc=program.symbols.get(calls[index].function, program.entry),
            instruction=f"{ours:,} instructions on {title}, and {spikes:,} on Spike",
        )
    elif done.monitored.cause == "trap":
        cause, pc, value = done.monitored.trap
        fault = Fault(kind="trap", pc=pc, instruction=where, value=cause, trap_value=value)
    elif done.monitored.cause == "refused":
        fault = Fault(kind="refused", pc=done.monitored.last_address, instruction=where)
    elif len(reports) < len(ended):
        pc, limit = done.monitored.last_address, limits[len(reports)]
        fault = Fault(kind="limit", pc=pc, instruction=where, value=limit)
    report = Report(calls=reports, fault=fault, reached=on_spike.report.reached)
    effects = replace(done.effects, read=on_spike.effects.read | done.effects.read)
    return Outcome(program, calls, on_spike.image, done.memory, report, effects, done.statistics)
