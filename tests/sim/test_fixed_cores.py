"""On `sdr` and `inorder`, standard instructions take the same cycles in every release.

Release 3212029 measured tests/data/stable/cycles.csv.
"""

import csv

import pytest
from common import DATA
from cycles import run

STABLE = DATA / "stable"


@pytest.mark.quick
@pytest.mark.parametrize("core", ["sdr", "inorder"])
@pytest.mark.parametrize("program", sorted(path.stem for path in STABLE.glob("*.S")))
def test_fixed_assembly_takes_the_released_cycles(program, core):
    rows = csv.DictReader((STABLE / "cycles.csv").read_text().splitlines())
    (released,) = (int(row[core]) for row in rows if row["program"] == program)
    _, warm = run((STABLE / f"{program}.S").read_text(), core, counts=(50, 50))
    assert warm.totals.cycles == released
