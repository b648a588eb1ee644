"""The conditions under which every unit is synthesised."""

import json
from pathlib import Path

from snowrv.spec.datapaths import recorded_cores
from snowrv.support import workspace
from snowrv.support.digests import stamp
from snowrv.synth.tools import TEMPLATES
from snowrv.synth.units import STEP, Unit, all_units

CLOCK_MHZ, ACTIVITY = 100, 0.25  # for power: every net changes in this share of the cycles
LOAD_INVERTERS = 4  # on each output; one drives each input

_FLOW = (
    "conditions cuts energy flow folding gates liberty library netlist pipelining proofs quadratic "
    "run tools"
)


def mapping_digest(unit: Unit) -> str:
    """Of its Verilog, and of what Yosys and OpenSTA are told."""
    settings = json.dumps([unit.parameters, CLOCK_MHZ, LOAD_INVERTERS])
    scripts = (TEMPLATES / "synthesis.ys.j2", TEMPLATES / "timing.tcl.j2")
    return stamp([unit.module, settings, *unit.sources, *scripts])


@workspace.read_once
def _flow_stamp() -> str:
    """Every unit's clock is that of the step's unit, so that is part of the flow."""
    code = (Path(__file__).with_name(f"{name}.py") for name in _FLOW.split())
    cores = repr([(each.nand2, each.clock_ns) for each in recorded_cores().values()])
    return stamp([*code, mapping_digest(all_units()[STEP]), cores])


def unit_digest(unit: Unit) -> str:
    """Of all that its figures come from, but for the tools and the library."""
    return stamp([mapping_digest(unit), _flow_stamp()])
