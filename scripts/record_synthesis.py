"""Synthesises every unit, and stores the results that the report shows.

With the path of IHP's sg13g2 library, it stores the second opinion too.
"""

import sys
from pathlib import Path

from snowrv.synth.results import RECORDED, SECOND_OPINION
from snowrv.synth.run import run_synthesis
from snowrv.synth.units import find_units

for file, liberty in zip(
    (RECORDED, SECOND_OPINION), (None, *map(Path, sys.argv[1:])), strict=False
):
    done = run_synthesis(find_units([]), liberty)
    done.raise_failures()
    file.write_text(done.model_dump_json(indent=1) + "\n", "utf-8")
