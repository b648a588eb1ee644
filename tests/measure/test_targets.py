"""The cycles a byte that the kernels must reach on `inorder`. Cycles are deterministic."""

from functools import cache
from random import Random

import pytest
from common import each_implementation

from snowrv.measure.point import Point
from snowrv.measure.timed_call import measure, run_checked
from snowrv.spec.core_files import load_core
from snowrv.workloads.calls import Call, Placement
from snowrv.workloads.catalogue import find_kernel, find_workload
from snowrv.workloads.mixes import sized

WIDE = ("vector.vlen=1024", "vector.dlen=1024")
FOUR = ("uea2", "uia2", "snowv", "snowv-gcm")
ENTRY_CYCLES = 32  # to save a loop's registers, and to find that the jobs do not repay a set

# An algorithm, an implementation, the size, the streams or a mix's repeats, and the limit.
TARGETS = [
    ("uea2", "zvk", 1500, 16, 1.35),
    ("uea2", "rvv", 1500, 16, 1.95),
    ("snowv", "zvk", 1500, 1, 1.6),
    ("snowv", "zvk", 1500, 16, 1.25),
    ("snowv", "rvv", 1500, 1, 2.9),
    ("snowv", "rvv", 1500, 16, 2.2),
    ("uea2", "zvk", 1500, 1, 4.2),
    ("snowv-gcm", "zvk", 1500, 1, 1.8),
    *(
        (algorithm, "snow", 64, 32, most)
        for algorithm, most in zip(FOUR, (0.75, 1.1, 0.95, 1.35), strict=True)
    ),
    *(
        (algorithm, "snow", "imix", 4, most)
        for algorithm, most in zip(FOUR, (0.30, 0.45, 0.37, 0.48), strict=True)
    ),
    ("uia2", "snow", 1500, 1, 0.22),
    ("snowv-gcm", "snow", 1500, 1, 0.33),
    ("pdcp", "snow", 1500, 1, 0.45),
    ("pdcp", "snow", "imix", 4, 0.60),
    ("nia4", "snow", 1500, 1, 0.20),
    ("nca4", "snow", 1500, 1, 0.36),
]
each_target = pytest.mark.parametrize(("algorithm", "impl", "size", "streams", "limit"), TARGETS)


def cost(algorithm, impl, size, streams, overrides=()):
    kernel, core = find_kernel(algorithm, impl), load_core("inorder", overrides)
    return measure(Point(kernel, core, streams=streams, **sized(size))).cycles_per_byte


@each_target
def test_a_target_is_met(algorithm, impl, size, streams, limit):
    assert cost(algorithm, impl, size, streams) <= limit


@pytest.mark.parametrize("algorithm", ["uea2", "snowv"])
def test_a_batch_uses_a_wide_datapath(algorithm):
    assert cost(algorithm, "snow", 1500, 16, WIDE) <= 0.14


@each_target
def test_nearby_sizes_and_counts_cost_about_the_same(algorithm, impl, size, streams, limit):
    nearby = [(size, streams + step) for step in (-1, 1) if streams > 1]
    nearby += [(size + step, streams) for step in (-1, 1) if size != "imix"]
    cache_for = ["l1d.size_kib=64"] * (size == "imix")  # sixty packets overflow L1
    costs = {work: cost(algorithm, impl, *work, cache_for) for work in nearby}
    assert {work: cost for work, cost in costs.items() if cost > 1.3 * limit} == {}


@cache
def batch_and_separate_calls(algorithm, count, longest):
    """Out of place, so that they can be made again."""
    kind, random = find_workload(algorithm), Random(f"{count} {longest}")
    cases = [kind.sample(random, random.randint(1, longest)) for _ in range(count)]
    rows = [case.arguments(Placement(in_place=False)) for case in cases]
    return [kind.batch_call(rows)], [Call(kind.function, row) for row in rows]


@pytest.mark.parametrize(
    ("count", "longest"),
    [(2, 1500), (3, 1500), (4, 1500), (7, 1500), (13, 100), (32, 1500), (70, 300)],
)
@each_implementation(only=lambda kernel: kernel.impl == "snow")
def test_a_batch_of_random_lengths_is_never_slower_than_separate_calls(kernel, count, longest):
    core = load_core("inorder", ["l1d.miss_cycles=0", "l1i.miss_cycles=0"])

    def warm_cycles(each, calls):
        timed = run_checked(each, core, calls * 2).report.calls[len(calls) :]
        return sum(call.totals.cycles for call in timed)

    together, apart = (
        min(warm_cycles(each, calls) for each in kernel.each)
        for calls in batch_and_separate_calls(kernel.algorithm, count, longest)
    )
    # A few jobs are best done as separate calls. The harness makes its own for nothing, where a
    # loop takes a cycle to load each argument, one to call and one to branch.
    loop = count * (len(kernel.workload.signature) + 2) if count < 8 else 0
    loop += ENTRY_CYCLES * (count < 4)
    assert together <= apart + loop
