"""gem5, which repeats the calls that Spike has checked."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from snowrv.build.cache import large_file_digest
from snowrv.build.generate.headers import extras_digest
from snowrv.build.program import Program
from snowrv.errors import BadInputError
from snowrv.sim.decoding import standard_encodings
from snowrv.sim.gem5.find import find_gem5
from snowrv.sim.gem5.run import run_gem5
from snowrv.sim.gem5.statistics import headline
from snowrv.sim.gem5.translate import cpu_model, gem5_parameters, unexpressed
from snowrv.sim.job import lay_out
from snowrv.sim.origin import Gem5Details, Origin
from snowrv.sim.outcome import Outcome
from snowrv.sim.protocol import Check, Installation
from snowrv.sim.repeat import repeated
from snowrv.sim.spike import SpikeSimulator
from snowrv.spec.core import Core
from snowrv.spec.datapaths import recorded_timings
from snowrv.spec.isa.fields import FIELDS
from snowrv.spec.isa.loading import built_in_isa
from snowrv.spec.isa.model import Isa
from snowrv.support import paths
from snowrv.support.digests import digest, stamp
from snowrv.workloads.calls import Call

_SPIKE, _SCRIPT = SpikeSimulator(), paths.GEM5_MODEL / "run_job.py"
_OPCODE_AND_FUNCT3 = FIELDS["opcode"].mask | FIELDS["funct3"].mask


def _code_digest(program: Program) -> str:
    """Unlike the ELF's own, it leaves out the compiler's name."""
    return digest(f"{address} {content.hex()}" for address, content in program.segments.items())


def _calls_digest(program: Program, calls: Sequence[Call]) -> str:
    return digest([lay_out(program, calls).content.hex()])


def _parameters_digest(core: Core, isa: Isa) -> str:
    return stamp([json.dumps(gem5_parameters(core.settings, isa)), _SCRIPT])


def _ran_vectors(outcome: Outcome) -> bool:
    """Each needs a vset instruction first."""
    words = map(outcome.program.word_at, outcome.report.reached)
    match, mask = standard_encodings()["vsetvli"]
    return any(word & mask & _OPCODE_AND_FUNCT3 == match for word in words)


@dataclass(frozen=True)
class Gem5Simulator:
    timed: bool
    title = "gem5"

    def checks(self) -> list[Check]:
        gem5 = Check(self.title, lambda: find_gem5().version, required=False)
        return [gem5, Check("gem5's extras", lambda: str(paths.GEM5_MODEL))] if self.timed else []

    def require_timing(self, core: Core | None = None) -> None:
        if not self.timed:
            raise BadInputError("gem5-atomic has no timing, and serves only `check`; use gem5")

    def prepare(self, isa: Isa) -> Installation:
        gem5, spike = find_gem5(isa), _SPIKE.prepare(isa)
        steps = repr([*(custom.steps for custom in gem5.isa.instructions), recorded_timings()])
        return Installation(
            f"{spike.versions}, gem5 {gem5.version}",
            stamp([spike.sources_sha256, gem5.extras_sha256, _SCRIPT, steps]),
            digest([spike.programs_sha256, large_file_digest(gem5.program)]),
        )

    def run(
        self, program: Program, core: Core, calls: Sequence[Call], instructions_per_byte: int
    ) -> Outcome:
        find_gem5(program.isa)
        on_spike = _SPIKE.run(program, core, calls, instructions_per_byte)
        if program.xlen == 32 and _ran_vectors(on_spike):
            raise BadInputError("gem5 24.0 has vectors only on RV64; use --sim spike")
        return repeated(
            on_spike, self.title, lambda limits: run_gem5(program, core, calls, limits, self.timed)
        )

    def origin(self, outcome: Outcome, core: Core) -> Origin:
        gem5 = find_gem5(outcome.program.isa)
        details = Gem5Details(
            version=gem5.version,
            cpu=cpu_model(core.settings),
            extras_sha256=gem5.extras_sha256,
            code_sha256=_code_digest(outcome.program),
            calls_sha256=_calls_digest(outcome.program, outcome.calls),
            parameters_sha256=_parameters_digest(core, gem5.isa),
            unexpressed=list(unexpressed(core.settings)),
            statistics=dict(outcome.statistics),
        )
        name = f"{self.title} {gem5.version}"
        return _SPIKE.origin(outcome, core).repeated_on(name, gem5.extras_sha256, gem5=details)

    def why_stale(
        self, origin: Origin, program: Program, core: Core, calls: Sequence[Call]
    ) -> str | None:
        assert origin.gem5
        then, isa = origin.gem5, built_in_isa()
        digests = {
            "the kernel": (then.code_sha256, _code_digest(program)),
            "the calls": (then.calls_sha256, _calls_digest(program, calls)),
            "the core": (origin.provenance.core_sha256, core.sha256),
            "gem5's configuration": (then.parameters_sha256, _parameters_digest(core, isa)),
            "the gem5 extras": (then.extras_sha256, extras_digest(isa)),
        }
        return next((name for name, (old, new) in digests.items() if old != new), None)

    def abridged(self, origin: Origin) -> Origin:
        assert origin.gem5
        details = origin.gem5.model_copy(update={"statistics": headline(origin.gem5.statistics)})
        return origin.model_copy(update={"gem5": details})
