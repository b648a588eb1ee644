"""The cores that are named after chips, against those chips' published measurements."""

from statistics import fmean

import pytest
from silicon.loops import Row
from silicon.tables import published, with_predictions

from snowrv.measure.chips import error_of
from snowrv.report.silicon import silicon_chapter
from snowrv.spec.silicon import MISS, TARGETED, errors_by_kernel, recorded_kernels, recorded_tables
from snowrv.support import paths

TABLES = paths.ROOT.parent / "shared" / "silicon"
each_chip = pytest.mark.parametrize("chip", recorded_tables().chips)


@pytest.mark.parametrize(
    ("instruction", "lmul", "firsts"),
    [
        ("vadd.vv", "m1", [8, 9, 10, 11, 12, 13, 14, 15]),
        ("vadd.vv", "m4", [8, 12] * 4),
        ("vwadd.vv", "m1", [8, 10, 12, 14] * 2),
        ("vadd.vv", "m8", [8] * 8),
    ],
)
def test_a_block_has_the_published_registers(instruction, lmul, firsts):
    block = Row(instruction, "v8,v16,v24", 8, lmul, None, False).block
    assert block.splitlines() == [f"{instruction} v{n},v{n + 8},v{n + 16}" for n in firsts]


@pytest.mark.skipif(not TABLES.is_dir(), reason="rvv-bench's tables are not in ../shared/silicon")
@pytest.mark.parametrize(
    ("chip", "table", "most"),
    [
        *((chip, table, 0.03) for chip in ("x60", "c908", "x280") for table in ("VLMAX", "vl = 1")),
        ("x100", "VLMAX", 0.05),
    ],
)
def test_a_sample_of_rows_is_within_its_bound_on_average(chip, table, most):
    rows = published(TABLES, chip, table)
    sample = rows[rows["group"].isin(TARGETED)].sample(600, random_state=0)
    error = with_predictions(sample, chip)["error"].abs().mean()
    assert error < most


@each_chip
def test_no_kernel_both_fits_and_judges(chip):
    kernels = recorded_kernels().chips[chip]
    fitted, held_out = (
        {(each.name, each.case) for each in compared}
        for compared in (kernels.fitted, kernels.every_held_out)
    )
    assert fitted & held_out == set()
    assert {"memcpy", "LUT4"} <= {name for name, _ in fitted}


@pytest.mark.parametrize(
    ("chip", "kind", "mean", "worst"),
    [
        ("x60", "scalar programs", 0.10, 0.20),
        ("c908", "scalar programs", 0.10, 0.20),
        ("x60", "vector kernels", 0.131, 0.27),
        ("c908", "vector kernels", 0.123, 0.24),
        ("x280", "vector kernels", 0.15, 0.55),
        ("x100", "vector kernels", 0.15, 0.30),
    ],
)
def test_the_recorded_errors_are_within_their_bounds_and_are_printed_by_kind(
    chip, kind, mean, worst
):
    errors = errors_by_kernel(recorded_kernels().chips[chip].held_out[kind])
    assert (fmean(errors.values()) <= mean, max(errors.values()) <= worst) == (True, True)
    assert f"{max(errors.values()):.0%} on {len(errors)} {kind}" in error_of(chip)
    assert kind != "scalar programs" or "CoreMark" in errors


def test_every_miss_is_listed():
    (table,) = [table for table in silicon_chapter().tables if table.name == "misses"]
    for chip, kernels in recorded_kernels().chips.items():
        missed = sum(abs(each.error) > MISS for each in [*kernels.fitted, *kernels.every_held_out])
        missed += sum(miss.rows for miss in recorded_tables().chips[chip].misses)
        assert sum(int(row[1].replace(",", "")) for row in table.sections[chip]) == missed
