"""Replaces the committed gem5 results with those in a study's results.json."""

import sys
from pathlib import Path

from snowrv.gem5.recorded import write_recorded
from snowrv.record import load_results

write_recorded(load_results(Path(sys.argv[1])))
