"""The conditions under which every unit is synthesised."""

import json

from snowrv.build.cache import digest
from snowrv.synth.tools import TEMPLATES
from snowrv.synth.units import Unit

CLOCK_MHZ, ACTIVITY = 100, 0.25  # for power: every net changes in this share of the cycles
LOAD_INVERTERS = 4  # on each output; one drives each input


def unit_digest(unit: Unit) -> str:
    """Of its Verilog and the way it is synthesised."""
    settings = json.dumps([unit.parameters, CLOCK_MHZ, ACTIVITY, LOAD_INVERTERS])
    scripts = (TEMPLATES / "synthesis.ys.j2", TEMPLATES / "timing.tcl.j2")
    return digest([unit.module, settings, *unit.sources, *scripts])
