"""The cores that are named after chips, against those chips' published measurements."""

import pytest
from silicon.loops import Row
from silicon.tables import published, with_predictions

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
@each_chip
@pytest.mark.parametrize("table", ["VLMAX", "vl = 1"])
def test_a_sample_of_rows_is_within_three_per_cent_on_average(chip, table):
    rows = published(TABLES, chip, table)
    sample = rows[rows["group"].isin(TARGETED)].sample(600, random_state=0)
    error = with_predictions(sample, chip)["error"].abs().mean()
    assert error < 0.03


@each_chip
def test_no_kernel_both_fits_and_judges(chip):
    kernels = recorded_kernels().chips[chip]
    fitted, held_out = (errors_by_kernel(each) for each in (kernels.fitted, kernels.held_out))
    assert (set(fitted), fitted.keys() & held_out.keys()) == ({"memcpy", "LUT4"}, set())
    assert "chacha20" in held_out


def test_every_miss_is_listed():
    (table,) = [table for table in silicon_chapter().tables if table.name == "misses"]
    for chip, kernels in recorded_kernels().chips.items():
        missed = sum(abs(each.error) > MISS for each in [*kernels.fitted, *kernels.held_out])
        missed += sum(miss.rows for miss in recorded_tables().chips[chip].misses)
        assert sum(int(row[1].replace(",", "")) for row in table.sections[chip]) == missed
