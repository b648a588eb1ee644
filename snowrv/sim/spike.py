"""Spike with the cycle model."""

import json
import re
from collections.abc import Sequence
from functools import cache
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from snowrv.build.cache import large_file_digest
from snowrv.build.compilers import isa_string
from snowrv.build.program import Program
from snowrv.build.spike import build_model, find_spike, model_stamp
from snowrv.errors import BadInputError
from snowrv.sim.job import lay_out, read_job, write_ram
from snowrv.sim.origin import Origin, Provenance
from snowrv.sim.outcome import Outcome, Report
from snowrv.sim.protocol import Check, Installation
from snowrv.sim.request import model_request
from snowrv.sim.surroundings import run_simulator
from snowrv.spec.core import Core, has_vectors, instructions_by_extension
from snowrv.spec.isa.model import Isa
from snowrv.support.progress import note
from snowrv.workloads.calls import Call

_version = cache(version)


def spike_isa(extensions: Sequence[str], vlen: int, xlen: int = 64) -> str:
    for name in extensions:
        if (least := re.fullmatch(r"zvl(\d+)b", name)) and int(least[1]) > vlen:
            raise BadInputError(f"the kernel needs {name}, but the core's vector.vlen is {vlen}")
    return isa_string([*extensions, f"zvl{vlen}b"] if has_vectors(extensions) else extensions, xlen)


def _isa_for(program: Program, core: Core) -> str:
    """A whole program may use any extension. Its record says which of those the core lacks."""
    if program.xlen != core.settings.xlen:
        raise BadInputError(f"core {core.name} cannot run a program for RV{program.xlen}")
    extensions = program.extensions
    if program.is_whole:
        known = instructions_by_extension(program.isa)
        extensions = (*(name for name in known if core.settings.vector or not has_vectors([name])),)
    extensions += ("zicclsm",) if core.settings.misaligned else ()
    return spike_isa(extensions, core.settings.vector_unit.vlen, program.xlen)


def spike_command(extensions: Sequence[str], vlen: int, xlen: int = 64) -> list[str]:
    """The unmodified spike program with the plug-in, and no cycle model."""
    model, isa = build_model(), spike_isa(extensions, vlen, xlen)
    return [str(model.spike.program), f"--extlib={model.plugin}", f"--isa={isa}"]


class SpikeSimulator:
    title = "Spike"

    def checks(self) -> list[Check]:
        return [
            Check(self.title, lambda: f"{find_spike().version} at {find_spike().program}"),
            Check("plug-in", lambda: str(build_model().plugin)),
        ]

    def require_timing(self, core: Core | None = None) -> None:
        """It can time every core."""

    def prepare(self, isa: Isa) -> Installation:
        spike = build_model(isa).spike
        return Installation(
            f"Spike {spike.version}", model_stamp(), large_file_digest(spike.library)
        )

    def run(
        self, program: Program, core: Core, calls: Sequence[Call], instructions_per_byte: int
    ) -> Outcome:
        model, image = build_model(program.isa), lay_out(program, calls)
        request = model_request(program, core.settings, calls, image, instructions_per_byte)
        request["isa"] = _isa_for(program, core)
        with TemporaryDirectory(prefix="snowrv-") as scratch:
            write_ram(ram := Path(scratch, "ram"), program, image)
            request |= {"plugin": str(model.plugin), "memory_file": str(ram)}
            said, effects = run_simulator([model.runner], program, core, calls, json.dumps(request))
            report, memory = Report.model_validate_json(said), read_job(ram, program, image)
            outcome = Outcome(program, calls, image, memory, report, effects)
        if (fault := report.fault) and fault.kind == "formula":
            raise BadInputError(
                f"core {core.name}: {fault.subject}, divides by zero or gives over a million "
                f"cycles for {' '.join(fault.instruction.split())}"
            )
        for text in outcome.printed:
            note(text)
        return outcome

    def origin(self, outcome: Outcome, core: Core) -> Origin:
        program, model = outcome.program, build_model(outcome.program.isa)
        provenance = Provenance(
            snowrv=_version("snowrv"),
            simulator=f"Spike {model.spike.version}",
            spike=model.spike.version,
            compiler=program.compiler,
            flags=list(program.flags),
            isa=_isa_for(program, core),
            elf_sha256=program.sha256,
            model_sha256=model.sha256,
            core_sha256=core.sha256,
            core_settings=core.settings.model_dump(exclude_none=True),
        )
        return Origin(provenance=provenance)
