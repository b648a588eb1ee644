"""What a record says about the gem5 that made it."""

import json

from snowrv import paths
from snowrv.core import Core
from snowrv.gem5.find import find_gem5
from snowrv.gem5.translate import cpu_model, gem5_parameters, unexpressed
from snowrv.isa import Isa
from snowrv.record import Gem5Details
from snowrv.sim.outcome import Outcome
from snowrv.toolchain.cache import digest
from snowrv.toolchain.program import Program


def code_digest(program: Program) -> str:
    """Unlike the ELF's own, it leaves out the compiler's name."""
    return digest(f"{address} {content.hex()}" for address, content in program.segments.items())


def parameters_digest(core: Core, isa: Isa) -> str:
    parameters = json.dumps(gem5_parameters(core.settings, isa))
    return digest([parameters, paths.GEM5_MODEL / "run_job.py"])


def gem5_details(outcome: Outcome, core: Core) -> Gem5Details:
    gem5 = find_gem5(outcome.program.isa)
    return Gem5Details(
        version=gem5.version,
        cpu=cpu_model(core.settings),
        extras_sha256=gem5.extras_sha256,
        code_sha256=code_digest(outcome.program),
        parameters_sha256=parameters_digest(core, gem5.isa),
        unexpressed=list(unexpressed(core.settings)),
        statistics=dict(outcome.statistics),
    )
