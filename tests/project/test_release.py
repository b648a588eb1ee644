"""What commit 07e028c made and measured, in tests/data/format-1."""

import csv
import shutil
import subprocess
import sys

import pytest
from common import DATA, succeeds

from snowrv.measure.point import Point
from snowrv.measure.timed_call import measure
from snowrv.spec.core_files import load_core
from snowrv.workloads.catalogue import find_kernel

RELEASED = DATA / "format-1"
CYCLES = list(csv.DictReader((RELEASED / "cycles.csv").read_text().splitlines()))


@pytest.mark.parametrize("row", CYCLES, ids=lambda row: f"{row['algorithm']}/{row['impl']}")
def test_a_kernel_takes_the_same_cycles(row):
    kernel = find_kernel(row["algorithm"], row["impl"])
    for core in ("sdr", "inorder", "minor"):
        assert measure(Point(kernel, load_core(core))).cycles == int(row[core]), core


def test_its_workspace_study_and_script_give_the_same(tmp_path):
    folder = shutil.copytree(RELEASED / "workspace", tmp_path / "workspace")
    printed = subprocess.check_output([sys.executable, "script.py"], cwd=folder, text=True)
    assert printed.replace(" assumed ", " ") == (folder / "script.txt").read_text()  # a new column
    assert "1 of 1 cases passed" in succeeds("check", "vectors/speck.json", cwd=folder).stdout
    assert "kGE" in succeeds("study", "studies/speck.toml", cwd=folder).stdout
