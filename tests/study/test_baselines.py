"""What a speed-up is over."""

import pytest
from common import DATA, edit, repeated

from snowrv import api
from snowrv.spec.core_files import load_core
from snowrv.workloads.baselines import baselines_of
from snowrv.workloads.catalogue import catalogue

SPEEDUP = catalogue().speedups["speedup"]
ALGORITHMS = [name for name, workload in catalogue().workloads.items() if workload.has_message]
RELEASED_X60 = DATA / "x60-released.toml"  # whose loads take four cycles


def speedups(tmp_path, text):
    (tmp_path / "s.toml").write_text(
        f'format = 1\ntitle = "A"\n{text}\n[[tables]]\nvalues = "speedup"'
    )
    return api.study(tmp_path / "s.toml")


@pytest.mark.quick
@pytest.mark.parametrize(
    ("core", "more", "wanted"),
    [
        ("inorder", [], "tables rvv"),
        ("x280", [], "tables rvv"),
        ("x60", [], "tables tables-clmul rvv rvv-clmul"),
        ("x100", [], "tables tables-clmul rvv rvv-clmul zvk"),
        ("c908", [], "tables tables-clmul rvv rvv-clmul"),
        ("cv32e40x", [], "tables tables-clmul"),
        ("x60", ["zvbb", "zvbc", "zvkg", "zvkned"], "tables tables-clmul rvv rvv-clmul zvk"),
    ],
)
def test_the_baselines_are_all_that_a_core_can_already_run(core, more, wanted):
    own = load_core(core).settings.extensions
    found = baselines_of(SPEEDUP, "uia2", load_core(core, more and {"extensions": own + more}))
    assert found == wanted.split()


@pytest.mark.quick
@pytest.mark.parametrize("core", ["x60", "c908", "cv32e40x"])
def test_every_algorithm_has_one(core):
    assert [name for name in ALGORITHMS if not baselines_of(SPEEDUP, name, load_core(core))] == []


def test_a_speedup_is_over_the_fastest_that_assumes_nothing(tmp_path):
    axes = '[axes]\nalgorithm = "uia2"\nimpl = ["snow", "zk", "zvk"]\ncore = "x60"'
    frame = speedups(tmp_path, axes).set_index("impl")
    cycles = frame["cycles"]
    best = cycles[["tables-clmul", "rvv-clmul"]].min()
    assert best == cycles[frame["assumed"] == ""].min() < cycles[["tables", "rvv"]].min() / 3
    assert frame["speedup"]["snow"] == best / cycles["snow"]


def test_each_series_is_over_a_baseline_with_its_own_defines(own, tmp_path):
    waste = '\n#ifdef MORE\n  for (int i = 0; i < 5000; i++) __asm__ volatile("nop");\n#endif'
    edit(own / "kernels/speck.c", "  expand(keys, key);", f"  expand(keys, key);{waste}")
    series = '[[series]]\nlabel = "a"\n[[series]]\nlabel = "b"\ndefines = "MORE"'
    frame = speedups(tmp_path, f'[axes]\nalgorithm = "speck"\nimpl = "rvv"\n{series}')
    plain, more = frame[frame["impl"] == "rvv"].itertuples()
    assert (more.cycles > plain.cycles + 5000, plain.speedup, more.speedup) == (True, 1, 1)


# The most cycles are those of kernels that were written apart from these.
@pytest.mark.parametrize("core", ["x60", RELEASED_X60], ids=["x60", "released"])
@pytest.mark.parametrize("size", [1400, repeated(1499), 1500, 1535])
@pytest.mark.parametrize(
    ("algorithm", "impl", "most"),
    [
        ("uia2", "tables-clmul", 2336),
        ("snowv-gcm", "rvv-clmul", 7814),
        ("uea2", "rvv:loads", 11836),
    ],
)
def test_the_x60s_baselines_are_as_fast_as_the_best_known(core, size, algorithm, impl, most):
    assert api.run(algorithm, impl, core=core, bytes=size)["cycles_per_byte"].item() <= most / 1500


@pytest.mark.parametrize("core", ["x60", RELEASED_X60], ids=["x60", "released"])
def test_so_is_its_baseline_on_mixed_traffic(core):
    software, ratified = (
        api.run("pdcp", impl, core=core, bytes="imix", streams=4)["cycles"].item()
        for impl in ("rvv-clmul", "zvk:loads")
    )
    assert (software <= 177_612, ratified <= 146_310) == (True, True)


def test_a_lane_is_refilled_when_its_packet_ends():
    """Six lanes free up half-way, so six more packets need few clocks of their own."""
    few, more = (
        api.run("uea2", "rvv:loads", core="x60", bytes=mix, streams=2)["cycles"].item()
        for mix in ({1200: 5, 600: 3}, {1200: 5, 600: 3, 596: 3})
    )
    apart = api.run("uea2", "rvv:loads", core="x60", bytes=596, streams=6)["cycles"].item()
    assert more - few < apart / 2
