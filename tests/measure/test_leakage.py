"""The constant-time test, on a kernel that is given a leak."""

import json

import pytest
from common import edit, succeeds

from snowrv.measure.leakage import timing_verdict
from snowrv.spec.core_files import load_core
from snowrv.workloads.catalogue import find_kernel

LOOP = 'for (int i = key[3]; i > 0; i--) __asm__ volatile("nop");'


def add_to_kernel(own, statement):
    edit(own / "kernels/speck.c", "  expand(keys, key);", f"  expand(keys, key);\n  {statement}")


def verdict():
    return timing_verdict(find_kernel("speck", "rvv"), load_core("inorder"))


def test_a_kernel_whose_every_path_was_reached(own):
    assert (verdict().constant_time, verdict().unreached) == (True, [])


@pytest.mark.parametrize(
    "statement",
    [
        'if (key[5] & 4) __asm__ volatile("nop");',
        'if (bytes && in[0] == 0) __asm__ volatile("nop");',
        f"if (bytes >= 1024 && bytes < 2048) {LOOP}",
        f"if (bytes == 1337) {LOOP}",
        f"if (bytes == 5000) {LOOP}",
        f"if (bytes > 40000) {LOOP}",
        f"if (__riscv_vsetvlmax_e8m1() == 128) {LOOP}",
    ],
)
def test_a_leak_on_any_path_is_found(own, statement):
    add_to_kernel(own, statement)
    assert not verdict().constant_time


def test_code_that_went_unreached_is_named(own):
    add_to_kernel(own, f"if (bytes >> 21) {LOOP}")
    rows = json.loads(succeeds("list", "speck", "--json").stdout)["implementations"]
    (row,) = [row for row in rows if (row["algorithm"], row["impl"]) == ("speck", "rvv")]
    assert (row["constant_time"], row["unreached"][0].partition("+")[0]) == (True, "speck_ctr")
    listing = " ".join(succeeds("list", "speck").stdout.split())
    assert ("speck rvv yes*" in listing, "went unreached" in listing) == (True, True)
