"""What commit 07e028c made and measured, in tests/data/format-1."""

import csv
import re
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
CORES = ("sdr", "inorder", "minor")
NEW_COLUMNS = ("inline_vsetvli", "optimistic", "assumed", "kernel", "packets_per_s")


def is_rewritten(algorithm, impl):
    """The same ELF takes the same cycles. These are other programs now, and may only be faster."""
    if impl in ("rvv", "zvk", "snow"):
        return algorithm not in ("aes256-ctr", "speck")
    others = ["uea2/snow-serial", "snowv/sdr", "snowv-gcm/sdr"]
    others += ["snowv/snow-serial"]
    return impl.endswith("-c") or f"{algorithm}/{impl}" in others  # C has fewer vsetvli


def each_row(rewritten):
    rows = [row for row in CYCLES if is_rewritten(row["algorithm"], row["impl"]) == rewritten]
    return pytest.mark.parametrize("row", rows, ids=lambda row: f"{row['algorithm']}/{row['impl']}")


def extra_cycles(row):
    kernel = find_kernel(row["algorithm"], row["impl"])
    return {core: measure(Point(kernel, load_core(core))).cycles - int(row[core]) for core in CORES}


@each_row(rewritten=False)
def test_a_kernel_takes_the_same_cycles(row):
    assert extra_cycles(row) == dict.fromkeys(CORES, 0)


@each_row(rewritten=True)
def test_a_rewritten_kernel_is_no_slower(row):
    assert {core: more for core, more in extra_cycles(row).items() if more > 0} == {}


def parts_of(printed):
    """The lines around the script's table, and the table."""
    lines = printed.splitlines()
    return lines[:3] + lines[-2:], list(csv.DictReader(lines[3:-2]))


def test_its_workspace_study_and_script_give_the_same(tmp_path):
    folder = shutil.copytree(RELEASED / "workspace", tmp_path / "workspace")
    printed = subprocess.check_output([sys.executable, "script.py"], cwd=folder, text=True)
    for column in NEW_COLUMNS:
        printed = re.sub(rf" {column}(?=\s)", "", printed)
    lines, rows = parts_of(printed)
    old_lines, old_rows = parts_of((folder / "script.txt").read_text())
    assert lines == old_lines
    cycles = {(row["algorithm"], row["core"], row["impl"]): int(row["cycles"]) for row in rows}
    for row, old in zip(rows, old_rows, strict=True):
        if is_rewritten(row["algorithm"], row["impl"]):
            assert int(row["cycles"]) <= int(old["cycles"]), row
            old["cycles"] = row["cycles"]
        if row["algorithm"] == "uea2":  # whose baselines are among those
            own = int(row["cycles"])
            tables, rvv, zvk = (
                cycles["uea2", row["core"], impl] for impl in ("tables", "rvv", "zvk")
            )
            old |= {"speedup": str(min(tables, rvv) / own), "speedup_over_zvk": str(zvk / own)}
        assert row == old
    assert "1 of 1 cases passed" in succeeds("check", "vectors/speck.json", cwd=folder).stdout
    assert "kGE" in succeeds("study", "studies/speck.toml", cwd=folder).stdout


@pytest.mark.parametrize(("streams", "cycles"), [(16, 192_345), (32, 388_828)])
def test_a_batch_that_fills_the_cache_takes_the_same_cycles(streams, cycles):
    point = Point(find_kernel("uea2", "tables"), load_core("inorder"), streams=streams)
    assert measure(point).cycles == cycles
