"""Synthesises every unit, and stores the results that the report shows."""

from snowrv.synth.results import RECORDED, run_synthesis
from snowrv.synth.units import find_units

RECORDED.write_text(run_synthesis(find_units([])).model_dump_json(indent=1) + "\n", "utf-8")
