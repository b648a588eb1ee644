"""Times one whole call of a kernel, and gives a record only if its output is right."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from importlib.metadata import version
from random import Random

from snowrv.algorithms import ALGORITHMS
from snowrv.algorithms.base import MAX_BYTES, MAX_STREAMS, Placement, Stream, batch_call
from snowrv.core import Core
from snowrv.errors import BadInputError, WrongResultError
from snowrv.gem5.details import gem5_details
from snowrv.gem5.find import find_gem5
from snowrv.kernels import MICRO, Kernel
from snowrv.progress import run_all
from snowrv.record import FunctionCost, Provenance, Record
from snowrv.sim.choose import require_timing, simulate_on
from snowrv.sim.job import Buffer, Call, Value
from snowrv.sim.outcome import Outcome, Site
from snowrv.sim.spike import spike_isa
from snowrv.toolchain.program import Program, split_compiler
from snowrv.toolchain.spike import build_simulator

MICRO_TURNS, MICRO_BUFFER_BYTES = 256, 65536


@dataclass(frozen=True)
class Point:
    kernel: Kernel
    core: Core
    bytes: int = 1500  # in each stream
    streams: int = 1
    warm: bool = True
    in_place: bool = True
    compiler: str = "clang"
    sim: str = "spike"

    def __post_init__(self) -> None:
        require_timing(self.sim, self.core)
        split_compiler(self.compiler)
        if not 1 <= self.streams <= MAX_STREAMS:
            raise BadInputError(f"--streams must be from 1 to {MAX_STREAMS}, not {self.streams}")
        if not 0 <= self.bytes * self.streams <= MAX_BYTES:
            raise BadInputError(
                f"--bytes must be from 0 to {MAX_BYTES // self.streams}, not {self.bytes}: "
                f"the limit is {MAX_BYTES >> 20} MiB over all streams"
            )


def _rekeyed_between_calls(
    earlier: Stream, key: bytes, placement: Placement
) -> tuple[list[Value], Call]:
    """Arguments that serve for two calls, and the call between them that changes the key.

    In place, the second call's input is the first one's output.
    """
    text = getattr(earlier, "output", earlier.input) if placement.in_place else earlier.input
    later = earlier.changed(key=key, input=text)
    arguments = later.arguments(placement)
    buffers: dict[Value, Buffer] = {
        after: replace(
            after, content=before.content, writable=after.writable or after.label == "key"
        )
        for before, after in zip(earlier.arguments(placement), arguments, strict=True)
        if isinstance(before, Buffer) and isinstance(after, Buffer)
    }
    key_buffer = next(buffer for buffer in buffers.values() if buffer.label == "key")
    rekey = Call("memcpy", [key_buffer, Buffer("next key", key), len(key)])
    return [buffers.get(argument, argument) for argument in arguments], rekey


def plan_calls(point: Point) -> list[Call]:
    """The last call is the timed one."""
    if point.kernel.algorithm == MICRO:
        buffer = Buffer("buffer", bytes(MICRO_BUFFER_BYTES), True, bytes(64))
        loop = Call(point.kernel.impl, [buffer, MICRO_TURNS], returns=MICRO_TURNS)
        return [*[loop] * point.warm, replace(loop, profiled=True)]
    kind, placement = ALGORITHMS[point.kernel.algorithm], Placement(point.in_place)
    # A stream's keys are the same at every size, since some kernels' times depend on them.
    streams = [kind.sample(Random(index), point.bytes) for index in range(point.streams)]
    keys = Random("the timed call")

    def call(rows: Sequence[list[Value]]) -> Call:
        return Call(kind.function, rows[0]) if len(rows) == 1 else batch_call(kind, rows)

    if not point.warm:
        return [replace(call([it.arguments(placement) for it in streams]), profiled=True)]
    plans = [_rekeyed_between_calls(it, keys.randbytes(len(it.key)), placement) for it in streams]
    whole = call([arguments for arguments, _ in plans])
    return [whole, *(rekey for _, rekey in plans), replace(whole, profiled=True)]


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


def _provenance(program: Program, core: Core) -> Provenance:
    simulator = build_simulator()
    return Provenance(
        snowrv=version("snowrv"),
        spike=simulator.spike.version,
        compiler=program.compiler,
        flags=list(program.flags),
        isa=spike_isa(program.extensions, core.settings.vector.vlen),
        elf_sha256=program.sha256,
        model_sha256=simulator.sha256,
        core_sha256=core.sha256,
        core_settings=core.settings.model_dump(exclude_none=True),
    )


def run_checked(
    kernel: Kernel, core: Core, calls: Sequence[Call], compiler: str = "clang", sim: str = "spike"
) -> Outcome:
    limit = kernel.implementation.instructions_per_byte
    outcome = simulate_on(sim, kernel.build(compiler), core, calls, limit)
    if problem := outcome.fault or next(outcome.mismatches(), None):
        raise WrongResultError(f"{kernel} on {core.name}: {problem}")
    return outcome


def measure(point: Point) -> Record:
    outcome = run_checked(point.kernel, point.core, plan_calls(point), point.compiler, point.sim)
    timed = outcome.report.calls[-1]
    size = 0 if point.kernel.algorithm == MICRO else point.bytes
    total_bytes, cycles = size * point.streams, timed.totals.cycles
    return Record(
        algorithm=point.kernel.algorithm,
        impl=point.kernel.impl,
        core=point.core.name,
        sim=point.sim,
        bytes=size,
        streams=point.streams,
        warm=point.warm,
        in_place=point.in_place,
        compiler=point.compiler,
        verified=True,
        **dict(timed.totals),
        cycles_per_byte=cycles / total_bytes if total_bytes else None,
        mbit_per_s=8 * total_bytes * point.core.settings.clock_mhz / cycles,
        mix=_tally(timed.profile, lambda site: site.instruction_class, "count"),
        mnemonics=_tally(timed.profile, lambda site: site.mnemonic, "count"),
        functions=_by_function(outcome.program, timed.profile),
        stack_bytes=timed.stack_bytes,
        provenance=_provenance(outcome.program, point.core),
        gem5=gem5_details(outcome, point.core) if point.sim == "gem5" else None,
    )


def measure_all(points: Sequence[Point]) -> list[Record]:
    """Finds and builds what they need first, so that a missing tool is reported at once."""
    if any(point.sim == "gem5" for point in points):
        find_gem5()
    build_simulator()
    builds = list({(str(it.kernel), it.compiler): it for it in points}.values())
    run_all("Building kernels", lambda point: point.kernel.build(point.compiler), builds)
    return run_all("Measuring", measure, points)
