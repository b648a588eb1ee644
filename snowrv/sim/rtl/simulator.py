"""The core's RTL, which repeats the calls that Spike has checked."""

import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from snowrv.build.program import Program
from snowrv.build.tools import VERILATOR
from snowrv.errors import BadInputError
from snowrv.sim.job import lay_out, read_job, write_ram
from snowrv.sim.origin import Origin, RtlDetails
from snowrv.sim.outcome import Outcome
from snowrv.sim.protocol import Check, Installation
from snowrv.sim.repeat import Monitored, Repetition, repeated
from snowrv.sim.rtl.system import build_system, core_version, why_not_attached
from snowrv.sim.spike import SpikeSimulator
from snowrv.sim.surroundings import run_simulator
from snowrv.spec.core import Core
from snowrv.spec.core_files import load_core
from snowrv.spec.isa.loading import built_in_isa
from snowrv.spec.isa.model import Isa
from snowrv.support.digests import digest
from snowrv.workloads.calls import Call

CORE = "cv32e40x"

_SPIKE = SpikeSimulator()
_PORT_LATENCY = 2  # the least
_FREE_SETTINGS = {"description", "clock_mhz", "custom"}


class _Monitored(Monitored):
    killed: int


def run_rtl(
    program: Program,
    core: Core,
    calls: Sequence[Call],
    limits: Sequence[int],
    wait_chance: float = 0,
) -> Repetition:
    """`limits` stop each call, in instructions. `wait_chance` stalls the memory at random."""
    system, image = build_system(program.isa), lay_out(program, calls)
    custom, rows = core.settings.custom, system.rows
    with TemporaryDirectory(prefix="snowrv-") as scratch:
        write_ram(ram := Path(scratch, "ram"), program, image)
        request = {
            "memory_file": str(ram),
            "memory_base": program.lowest_page,
            "entry": program.entry,
            "is_program": program.is_whole,
            **{name: program.symbols.get(f"harness_{name}", 0) for name in ("call", "resume")},
            "limits": limits,
            "latencies": [
                custom.latency_of(it.custom) if it.custom else _PORT_LATENCY for it in rows
            ],
            "state_latencies": [custom.state_latency(it.custom) if it.custom else 0 for it in rows],
            "waveform": str(calls[-1].waveform or ""),
            "wait_chance": wait_chance,
        }
        said, effects = run_simulator([system.program], program, core, calls, json.dumps(request))
        seen, memory = _Monitored.model_validate_json(said), read_job(ram, program, image)
        return Repetition(seen, memory, {"killed": seen.killed}, effects=effects)


def _require_attached(on_spike: Outcome, core: Core) -> None:
    program = on_spike.program
    words = set(map(program.word_at, on_spike.report.reached))
    for custom in program.custom_instructions:
        why = why_not_attached(custom)
        if not why and core.settings.custom.latency_of(custom) < _PORT_LATENCY:
            why = f"its latency must be {_PORT_LATENCY} or more"
        if why and any(word & custom.mask == custom.match for word in words):
            raise BadInputError(f"the RTL cannot run {custom.mnemonic}: {why}")


class RtlSimulator:
    title = "the RTL"

    def checks(self) -> list[Check]:
        def built() -> str:
            build_system(built_in_isa())
            return core_version()

        return [Check("CV32E40X's RTL", built, required=False)]

    def require_timing(self, core: Core | None = None) -> None:
        real = load_core(CORE).settings
        for name, value in core.settings if core else ():
            if name not in _FREE_SETTINGS and value != getattr(real, name):
                raise BadInputError(
                    f"--sim rtl runs only --core {CORE}, with any clock and custom latencies; "
                    f"this core has another {name}"
                )

    def prepare(self, isa: Isa) -> Installation:
        system, spike = build_system(isa), _SPIKE.prepare(isa)
        return Installation(
            f"{spike.versions}, CV32E40X {core_version()}",
            digest([spike.sources_sha256, system.sha256]),
            digest([spike.programs_sha256, VERILATOR.version]),
        )

    def run(
        self, program: Program, core: Core, calls: Sequence[Call], instructions_per_byte: int
    ) -> Outcome:
        self.require_timing(core)
        on_spike = _SPIKE.run(program, core, calls, instructions_per_byte)
        _require_attached(on_spike, core)
        return repeated(on_spike, self.title, partial(run_rtl, program, core, calls))

    def origin(self, outcome: Outcome, core: Core) -> Origin:
        sources = build_system(outcome.program.isa).sha256
        details = RtlDetails(core=core_version(), verilator=VERILATOR.version, sha256=sources)
        name = f"CV32E40X {details.core} under {details.verilator}"
        return _SPIKE.origin(outcome, core).repeated_on(name, sources, rtl=details)
