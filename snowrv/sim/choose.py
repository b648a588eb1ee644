"""The simulators that --sim names."""

from collections.abc import Sequence

from snowrv.core import Core
from snowrv.errors import BadInputError, choose
from snowrv.gem5.find import find_gem5
from snowrv.gem5.run import repeat_on_gem5
from snowrv.sim.job import Call
from snowrv.sim.outcome import Outcome
from snowrv.sim.spike import simulate
from snowrv.toolchain.program import Program

# Whether each one times what it runs.
SIMULATORS = {"spike": True, "gem5": True, "gem5-atomic": False}


def require_timing(sim: str, core: Core | None = None) -> None:
    if not choose("simulator", sim, SIMULATORS):
        raise BadInputError(f"{sim} has no timing, and serves only `check`; use gem5")
    if sim == "spike" and core and core.settings.out_of_order:
        raise BadInputError(f"core {core.name} is out of order, which only --sim gem5 can time")


def simulate_on(
    sim: str, program: Program, core: Core, calls: Sequence[Call], instructions_per_byte: int
) -> Outcome:
    if sim == "spike":
        return simulate(program, core, calls, instructions_per_byte)
    find_gem5(program.isa)
    on_spike = simulate(program, core, calls, instructions_per_byte)
    return repeat_on_gem5(on_spike, core, timed=SIMULATORS[sim])
