"""Bounds on the kernels' cycles. On `inorder`, each is within about a tenth of today's figure."""

from functools import cache
from random import Random

import pytest
from common import each_implementation, repeated

from snowrv.measure.point import Point
from snowrv.measure.timed_call import measure, run_checked
from snowrv.spec.core_files import load_core
from snowrv.workloads.calls import Call, Placement
from snowrv.workloads.catalogue import find_kernel, find_workload
from snowrv.workloads.mixes import sized

WIDE = ("vector.vlen=1024", "vector.dlen=1024")
ENTRY_CYCLES = 32  # to save a loop's registers, and to find that the jobs are too few

# An algorithm, an implementation, the size, the streams or a mix's repeats, and cycles a byte.
BOUNDS = [
    ("uea2", "rvv", 1500, 16, 1.95),
    ("uea2", "zvk", 1500, 1, 4.2),
    ("uea2", "zvk", 1500, 16, 1.35),
    ("uea2", "snow", 64, 1, 1.55),
    ("uea2", "snow", 64, 32, 0.65),
    ("uea2", "snow", 1500, 1, 0.39),
    ("uea2", "snow", 1500, 16, 0.235),
    ("uea2", "snow", "imix", 4, 0.355),
    ("uia2", "zvk", 16384, 1, 0.36),
    ("uia2", "snow", 64, 32, 0.85),
    ("uia2", "snow", 1500, 1, 0.18),
    ("uia2", "snow", "imix", 4, 0.27),
    ("pdcp", "snow", 1500, 1, 0.45),
    ("pdcp", "snow", "imix", 4, 0.67),
    ("snowv", "rvv", 1500, 1, 2.55),
    ("snowv", "rvv", 1500, 16, 2.2),
    ("snowv", "zvk", 1500, 1, 1.6),
    ("snowv", "zvk", 1500, 16, 1.25),
    ("snowv", "zvk", 16384, 1, 1.33),
    ("snowv", "snow", 64, 32, 1.3),
    ("snowv", "snow", 16384, 1, 0.27),
    ("snowv", "snow", "imix", 4, 0.50),
    ("snowv-gcm", "zvk", 1500, 1, 1.8),
    ("snowv-gcm", "snow", 64, 32, 1.75),
    ("snowv-gcm", "snow", 1500, 1, 0.385),
    ("snowv-gcm", "snow", 16384, 1, 0.305),
    ("snowv-gcm", "snow", "imix", 4, 0.62),
    ("nea4", "snow", 16384, 1, 0.27),
    ("nia4", "snow", 1500, 1, 0.22),
    ("nca4", "snow", 1500, 1, 0.47),
]
# Nearby work that is known to cost more. A seventeenth packet runs alone and overflows the cache,
# and a 65th byte takes another step of the hash.
CLIFFS = {("uea2", "zvk", 1500, 17): 1.85, ("uia2", "snow", 65, 32): 1.2}
# One set of four PDCP packets waits for the write port. It is kept, since it gains on x60.
LOSSES = {("pdcp", 1): 1.04}
each_bound = pytest.mark.parametrize(("algorithm", "impl", "size", "streams", "limit"), BOUNDS)


def record(algorithm, impl, size, streams, core):
    return measure(Point(find_kernel(algorithm, impl), core, streams=streams, **sized(size)))


def cost(algorithm, impl, size, streams, overrides=()):
    return record(algorithm, impl, size, streams, load_core("inorder", overrides)).cycles_per_byte


@pytest.mark.parametrize(
    ("core", "algorithm", "size", "streams", "gbit_per_s"),
    [
        ("x60", "uea2", 1500, 1, 27),
        ("x60", "pdcp", "imix", 4, 16),
        ("x60", "pdcp", "imix", 80, 13),
        ("x100", "pdcp", "imix", 4, 24),
        ("x100", "pdcp", "imix", 80, 20),
    ],
)
def test_a_chip_reaches_its_rate(core, algorithm, size, streams, gbit_per_s):
    assert record(algorithm, "snow", size, streams, load_core(core)).mbit_per_s >= gbit_per_s * 1000


@each_bound
def test_a_kernel_is_within_its_bound(algorithm, impl, size, streams, limit):
    assert cost(algorithm, impl, size, streams) <= limit


@pytest.mark.parametrize("algorithm", ["uea2", "snowv"])
def test_a_batch_uses_a_wide_datapath(algorithm):
    assert cost(algorithm, "snow", 1500, 16, WIDE) <= 0.155


@each_bound
def test_nearby_work_has_no_cliff_but_the_known_ones(algorithm, impl, size, streams, limit):
    nearby = [(size, streams + step) for step in (-1, 1) if streams > 1]
    nearby += [(size + step, streams) for step in (-3, 1) if size != "imix"]
    larger_cache = ["l1d.size_kib=64"] if size == "imix" else []  # sixty packets overflow L1
    costs = {work: cost(algorithm, impl, *work, larger_cache) for work in nearby}
    limits = {work: CLIFFS.get((algorithm, impl, *work), 1.3 * limit) for work in nearby}
    assert {work: cost for work, cost in costs.items() if cost > limits[work]} == {}


def on_datapaths(algorithm, *widths):
    """Sixteen packets, in a cache that holds them all."""
    settings = ([f"vector.vlen={n}", f"vector.dlen={n}", "l1d.size_kib=128"] for n in widths)
    return [cost(algorithm, "snow", 1500, 16, each) for each in settings]


@each_implementation(only=lambda kernel: kernel.impl == "snow")
def test_a_batch_is_half_as_fast_again_on_256_bits_as_on_128(kernel):
    narrow, standard = on_datapaths(kernel.algorithm, 128, 256)
    assert narrow > 1.5 * standard


@pytest.mark.parametrize("algorithm", ["uea2", "snowv", "snowvi", "nea4"])
def test_a_ciphers_batch_gains_from_512_bits_and_loses_nothing_at_1024(algorithm):
    standard, wide, widest = on_datapaths(algorithm, 256, 512, 1024)
    assert 0.9 * standard > wide >= widest


@pytest.mark.parametrize("algorithm", ["uia2", "snowv-gcm", "nia4", "nca4"])
def test_a_batch_with_a_hash_loses_nothing_past_256_bits(algorithm):
    standard, wide, widest = on_datapaths(algorithm, 256, 512, 1024)
    assert standard >= wide >= widest


def test_pdcp_loses_at_most_fifteen_per_cent_past_256_bits():
    """Its accesses need a vsetvli once an element group is less than a register."""
    standard, *wider = on_datapaths("pdcp", 256, 512, 1024)
    assert max(wider) < 1.15 * standard


@cache
def batch_and_separate_calls(algorithm, count, longest):
    """Out of place, so that they can be made again."""
    kind, random = find_workload(algorithm), Random(f"{count} {longest}")
    cases = [kind.sample(random, random.randint(1, longest)) for _ in range(count)]
    rows = [case.arguments(Placement(in_place=False)) for case in cases]
    return [kind.batch_call(rows)], [Call(kind.function, row) for row in rows]


def together_and_apart(kernel, count, longest):
    core = load_core("inorder", ["l1d.miss_cycles=0", "l1i.miss_cycles=0"])

    def warm_cycles(each, calls):
        timed = run_checked(each, core, calls * 2).report.calls[len(calls) :]
        return sum(call.totals.cycles for call in timed)

    both = batch_and_separate_calls(kernel.algorithm, count, longest)
    return [min(warm_cycles(each, calls) for each in kernel.each) for calls in both]


each_of_ours = each_implementation(only=lambda kernel: kernel.impl == "snow")


@pytest.mark.parametrize(("count", "longest"), [(13, 100), (32, 1500), repeated(70, 300)])
@each_of_ours
def test_a_large_batch_is_no_slower_than_separate_calls(kernel, count, longest):
    together, apart = together_and_apart(kernel, count, longest)
    assert together <= apart


@pytest.mark.parametrize("count", [2, repeated(3), 4, 7])
@each_of_ours
def test_a_small_batch_adds_a_loop_to_separate_calls_but_for_the_known_losses(kernel, count):
    together, apart = together_and_apart(kernel, count, 1500)
    # The harness makes its calls for nothing. A loop takes a cycle to load each argument, one to
    # call and one to branch.
    loop = count * (len(kernel.workload.signature) + 2) + (ENTRY_CYCLES if count < 4 else 0)
    assert together <= apart * LOSSES.get((kernel.algorithm, count // 4), 1) + loop
