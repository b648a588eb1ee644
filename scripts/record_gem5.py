"""Replaces the committed gem5 results with those in a study's results.json."""

import sys
from pathlib import Path

from snowrv.measure.record import load_results
from snowrv.measure.recorded import write_recorded

write_recorded(load_results(Path(sys.argv[1])))
