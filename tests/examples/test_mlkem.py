"""The workspace examples/mlkem, against FIPS 203 and hashlib."""

from random import Random

import pytest
from common import core_with, repeated

from snowrv.measure.known_answers import first_problems
from snowrv.measure.leakage import timing_verdict
from snowrv.spec.core_files import load_core
from snowrv.support import paths
from snowrv.workloads.calls import PLACEMENTS
from snowrv.workloads.catalogue import find_kernel, find_workload

Q = 3329


@pytest.fixture(autouse=True)
def in_the_workspace(monkeypatch):
    monkeypatch.setenv("SNOWRV_WORKSPACE", str(paths.ROOT / "examples/mlkem"))


def test_the_reference_has_the_gammas_of_fips_203s_appendix_a():
    """The remainder of x² is each quadratic's constant."""
    transformed = find_workload("ntt").reference([0, 0, 1, *[0] * 253])
    assert [*transformed[:12:2]] == [gamma % Q for gamma in (17, -17, 2761, -2761, 583, -583)]
    assert not any(transformed[1::2])


@pytest.mark.parametrize("impl", ["tables", "butterfly", "butterflies", "loop", "loop-lwpi"])
def test_an_ntt_on_random_and_on_extreme_coefficients(impl):
    random, workload, core = Random(0), find_workload("ntt"), load_core("cv32e40x")
    inputs = [[0] * 256, [Q - 1] * 256]
    inputs += ([random.choice([0, Q - 1]) for _ in range(256)] for _ in range(3))
    inputs += ([random.randrange(Q) for _ in range(256)] for _ in range(3))
    cases = [workload.answered({"f": f}, "a trial") for f in inputs]
    trials = [case.calls(placement) for case in cases for placement in PLACEMENTS]
    assert set(first_problems(find_kernel("ntt", impl), core, trials)) == {None}


@pytest.mark.parametrize(
    ("impl", "vlen"), [("tables", 256), ("vkeccak", 256), repeated("vkeccak", 1024)]
)
def test_shake128_gives_what_hashlib_does(impl, vlen):
    trials = [
        find_workload("xof").sample(Random(seed), 0).calls(PLACEMENTS[0]) for seed in range(5)
    ]
    assert set(first_problems(find_kernel("xof", impl), core_with(vlen), trials)) == {None}


def test_the_butterflies_and_the_loads_are_constant_time():
    assert timing_verdict(find_kernel("ntt", "loop-lwpi"), load_core("cv32e40x")).constant_time
