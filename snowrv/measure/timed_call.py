"""Times one whole call of a kernel, and gives a record only if its output is right."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from snowrv.build.compilers import DEFAULT_COMPILER
from snowrv.build.kernels import build_kernel
from snowrv.build.program import Program
from snowrv.errors import BadInputError, WrongResultError
from snowrv.measure.optimism import optimism
from snowrv.measure.point import Point
from snowrv.measure.program_checks import require_figure
from snowrv.measure.record import FunctionCost, Record, fastest
from snowrv.measure.warm_up import plan_calls
from snowrv.sim.decoding import decode_table
from snowrv.sim.outcome import Outcome, Site
from snowrv.sim.registry import DEFAULT_SIMULATOR, WAVEFORM_SIMULATOR, simulator
from snowrv.spec.added import priced
from snowrv.spec.core import Core, has_floating_point, instructions_by_extension
from snowrv.support.folder import make_way
from snowrv.synth.area import with_units_of
from snowrv.workloads.calls import Call
from snowrv.workloads.catalogue import Kernel
from snowrv.workloads.program_folder import readable, shown
from snowrv.workloads.programs import is_prebuilt


@dataclass(frozen=True)
class Job:
    """All that a measurement needs, so that a machine without the sources can make it."""

    program: Program
    core: Core
    calls: Sequence[Call]
    instructions_per_byte: int
    sizes: tuple[int, ...]  # of the messages, which a program and a microbenchmark lack
    heading: dict[str, Any]  # the record's fields that name the work
    elements: int | None = None  # in each call, if its rates are by call


def heading(point: Point) -> dict[str, Any]:
    sizes = point.sizes
    return point.names | {
        "bytes": round(sum(sizes) / len(sizes)),
        "streams": len(sizes),
        "compiler": None if is_prebuilt(point.kernel) else point.compiler,
        "packet_mix": point.mix,
        "kernel": point.kernel.name,
    }


def job_for(point: Point, program: Program) -> Job:
    limit = point.kernel.implementation.instructions_per_byte
    sizes = point.sizes if point.kernel.workload.has_message else ()
    core = with_units_of(program, point.core)
    workload = point.kernel.workload
    elements = workload.elements_in_call(point.dimensions) if workload.is_by_call else None
    return Job(program, core, plan_calls(point), limit, sizes, heading(point), elements)


def _tally(sites: list[Site], name: Callable[[Site], str], field: str) -> dict[str, int]:
    totals: Counter[str] = Counter()
    for site in sites:
        totals[name(site)] += getattr(site, field)
    return dict(totals.most_common())


def _by_function(program: Program, sites: list[Site]) -> dict[str, FunctionCost]:
    def name(site: Site) -> str:
        function = program.function_at(site.pc)
        return function.name if function else "(no symbol)"

    counts = _tally(sites, name, "count")
    return {
        function: FunctionCost(cycles=cycles, instructions=counts[function])
        for function, cycles in _tally(sites, name, "cycles").items()
    }


def _by_mnemonic(program: Program, sites: list[Site]) -> dict[str, list[Site]]:
    """As the timing table names them, without the disassembler's aliases."""
    patterns, found = decode_table(program.isa, program.xlen), defaultdict(list)
    for site in sites:
        if 0 <= site.pattern < len(patterns):
            found[patterns[site.pattern].mnemonic].append(site)
    return found


def _assumed(program: Program, core: Core, ran: Collection[str]) -> list[str]:
    """The extensions that ran and that the core lacks."""
    known = instructions_by_extension(program.isa)
    choices = sorted(known, key=lambda name: name not in program.extensions)
    lacking = core.settings.lacks(program.isa).intersection(ran)
    assumed = {next(name for name in choices if each in known[name]) for each in lacking}
    listed = core.settings.extensions
    if listed is not None and not has_floating_point(listed, program.xlen):
        floats = (name for name in ran if re.match(r"(c\.)?f(?!ence)", name))
        assumed |= {"d" if re.search(r"\.d\b|f[ls]d", name) else "f" for name in floats}
    return sorted(assumed)


def checked(outcome: Outcome, subject: str) -> Outcome:
    if outcome.program.is_whole:
        require_figure(outcome, subject)
    elif problem := outcome.fault or next(outcome.mismatches(), None):
        raise WrongResultError(f"{subject}: {problem}")
    return outcome


def run_checked(
    kernel: Kernel,
    core: Core,
    calls: Sequence[Call],
    compiler: str = DEFAULT_COMPILER,
    sim: str = DEFAULT_SIMULATOR,
) -> Outcome:
    limit = kernel.implementation.instructions_per_byte
    outcome = simulator(sim).run(build_kernel(kernel.on(core), compiler), core, calls, limit)
    return checked(outcome, f"{kernel} on {core.name}")


def run_timed(point: Point, calls: Sequence[Call]) -> Outcome:
    """Other calls than the point's own, on the same core as `measure` times."""
    core = with_units_of(build_kernel(point.kernel, point.compiler), point.core)
    return run_checked(point.kernel, core, calls, point.compiler, point.sim)


def _of_program(outcome: Outcome) -> dict[str, Any]:
    (timed,), (call,), effects = outcome.report.calls, outcome.calls, outcome.effects
    assert call.invocation
    return {
        "calls": timed.calls,
        "exit_code": timed.exit_code,
        "stdout": effects.stdout,
        "stderr": effects.stderr,
        "arguments": [*map(readable, call.invocation.arguments)],
        "stdin_sha256": call.invocation.stdin_sha256,
        "files_read": {shown(path): state for path, state in effects.read.items()},
        "files_written": {shown(path): sha256 for path, sha256 in effects.written.items()},
    }


def _rates_by_call(job: Job, cycles: int) -> dict[str, Any]:
    if job.elements is None:
        return {}
    each = cycles / job.heading["streams"]
    return {
        "cycles_per_call": each,
        "calls_per_s": 1e6 * job.core.settings.clock_mhz / each,
        "cycles_per_element": each / job.elements if job.elements else None,
    }


def time_job(job: Job) -> Record:
    program, core, sim = job.program, job.core, simulator(job.heading["sim"])
    outcome = sim.run(program, core, job.calls, job.instructions_per_byte)
    subject = "{algorithm} on {core}" if program.is_whole else "{algorithm}/{impl} on {core}"
    if job.heading["kernel"]:
        subject += ", with the kernel {kernel}"
    timed = checked(outcome, subject.format(**job.heading)).report.calls[-1]
    cycles, ran = timed.totals.cycles, {program.function_at(site.pc) for site in timed.profile}
    total_bytes, clock_mhz = sum(job.sizes), core.settings.clock_mhz
    origin, sites = sim.origin(outcome, core), _by_mnemonic(program, timed.profile)
    return Record(
        **job.heading,
        verified=not program.is_whole,
        **dict(timed.totals),
        assumed=_assumed(program, core, sites),
        added=sorted(priced(core.settings, program.isa).intersection(sites)),
        optimistic=list(optimism(sites, core.settings, program.isa, origin.has_write_ports)),
        **(_of_program(outcome) if program.is_whole else {"stdout": timed.printed or None}),
        inline_vsetvli=sum(
            site.count for site in timed.profile if site.pc in program.inline_vsetvli
        ),
        selected=[*program.selected],
        unselectable=[*program.unselectable],
        cycles_per_byte=cycles / total_bytes if total_bytes else None,
        mbit_per_s=8 * total_bytes * clock_mhz / cycles,
        packets_per_s=1e6 * len(job.sizes) * clock_mhz / cycles if job.sizes else None,
        **_rates_by_call(job, cycles),
        mix=_tally(timed.profile, lambda site: site.instruction_class, "count"),
        mnemonics=_tally(timed.profile, lambda site: site.mnemonic, "count"),
        functions=_by_function(program, timed.profile),
        stack_bytes=timed.stack_bytes,
        code_bytes=sum(function.size for function in ran if function),
        table_bytes=len(program.constants),
        **dict(origin),
    )


def measure(point: Point) -> Record:
    """Where the implementation has several kernels, the fastest on this point counts."""
    jobs = (job_for(each, build_kernel(each.kernel, each.compiler)) for each in point.each)
    return fastest(map(time_job, jobs))


def with_fastest_kernel(point: Point) -> Point:
    """For what looks inside one kernel, and must show the one that `measure` counts."""
    if not point.kernel.choices:
        return point
    name = measure(point).kernel
    return next(each for each in point.each if each.kernel.name == name)


def measure_with_waveform(point: Point, file: Path) -> Record:
    if point.sim != WAVEFORM_SIMULATOR:
        raise BadInputError(f"a waveform needs --sim {WAVEFORM_SIMULATOR}")
    point = with_fastest_kernel(point)
    job = job_for(point, build_kernel(point.kernel, point.compiler))
    make_way(file, b"Generated by VerilatedVcd")
    file.touch()  # says so at once if that cannot be written
    return time_job(replace(job, calls=[*job.calls[:-1], replace(job.calls[-1], waveform=file)]))
