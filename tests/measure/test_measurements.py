"""Records, and bounds on simulated cost. Cycles are deterministic, so these are not timed tests."""

from random import Random

import pytest
from common import each_implementation, each_kernel

from snowrv.measure.point import Point
from snowrv.measure.timed_call import measure, run_checked
from snowrv.measure.warm_up import plan_calls
from snowrv.spec.core_files import load_core
from snowrv.workloads.calls import Buffer, Placement
from snowrv.workloads.catalogue import find_kernel, find_workload
from snowrv.workloads.signature import MAX_BYTES


def record(algorithm, impl, core="inorder", size=1500, overrides=(), **options):
    return measure(Point(find_kernel(algorithm, impl), load_core(core, overrides), size, **options))


@pytest.mark.parametrize(
    ("algorithm", "size", "limit"),
    [("uea2", 16384, 15.5), ("uia2", 1500, 11), ("snowv", 16384, 20)],
)
@pytest.mark.parametrize("compiler", ["clang", "gcc"])
def test_the_baseline_is_good_software(algorithm, size, limit, compiler):
    result = record(algorithm, "tables", size=size, compiler=compiler)
    assert result.instructions / size <= limit
    assert result.instructions / result.cycles >= 1.5  # and it is scheduled for two issue slots


@pytest.mark.parametrize(
    ("algorithm", "impl", "core", "speedup"),
    [("uea2", "sdr", "sdr", 2.5), ("uia2", "sdr", "sdr", 2), ("snowv", "snow", "inorder", 12)],
)
def test_speedups_over_tables(algorithm, impl, core, speedup):
    assert (
        record(algorithm, "tables", core).cycles >= speedup * record(algorithm, impl, core).cycles
    )


@pytest.mark.parametrize(
    ("algorithm", "impl", "size", "streams", "limit"),
    [
        ("uea2", "snow", 1500, 1, 0.65),
        ("uea2", "snow", 1500, 16, 0.45),
        ("uea2", "snow", 64, 1, 4.5),
        ("uia2", "snow", 1500, 1, 0.6),
        ("snowv", "snow", 16384, 1, 0.55),
        ("snowv-gcm", "snow", 16384, 1, 0.62),
        ("nea4", "snow", 16384, 1, 0.55),
        ("snowv", "zvk", 16384, 1, 2.2),
        ("uia2", "zvk", 16384, 1, 0.4),
    ],
)
def test_5g_rates_with_no_cliff_nearby(algorithm, impl, size, streams, limit):
    def cost(size, streams):
        return record(algorithm, impl, size=size, streams=streams).cycles_per_byte

    stated = cost(size, streams)
    assert stated <= limit
    nearby = [(size + step, streams) for step in (-3, -1, 1, 3)]
    nearby += [(size, streams + step) for step in (-3, -1, 1) if streams > 1]  # 19 overflow L1
    assert max(cost(*work) for work in nearby) <= 1.3 * stated


@pytest.mark.parametrize("streams", [7, 9, 19, 33])
def test_odd_batch_counts_have_no_cliff_once_the_cache_holds_them(streams):
    def cost(streams):
        return record(
            "uea2", "snow", overrides=["l1d.size_kib=128"], streams=streams
        ).cycles_per_byte

    assert cost(streams) <= 1.3 * cost(16)


@pytest.mark.parametrize(
    ("sizes", "limit"),
    [(Random(0).sample(range(1, 1500), 32), 1), (([40] * 7 + [576] * 4 + [1500]) * 8, 0.95)],
    ids=["unlike", "imix"],
)
def test_a_batch_of_mixed_lengths_against_one_call_for_each(sizes, limit):
    kind, core = (
        find_workload("uea2"),
        load_core("inorder", ["l1d.miss_cycles=0", "l1i.miss_cycles=0"]),
    )
    streams = [kind.sample(Random(size), size) for size in sizes]
    calls = [kind.batch_call([stream.arguments(Placement()) for stream in streams])]
    calls += [call for stream in streams for call in stream.calls(Placement())]
    batch, *alone = run_checked(find_kernel("uea2", "snow"), core, calls).report.calls
    assert batch.totals.cycles <= limit * sum(record.totals.cycles for record in alone)


@each_implementation(only=lambda kernel: kernel.impl == "snow")
def test_the_same_binaries_speed_up_as_the_datapath_widens(kernel):
    def at(bits):
        # A cache that holds the whole batch, so that only the datapath differs.
        core = load_core(
            "inorder", [f"vector.vlen={bits}", f"vector.dlen={bits}", "l1d.size_kib=128"]
        )
        return measure(Point(kernel, core, 1500, 16))

    records = [at(bits) for bits in (128, 256, 512, 1024)]
    assert len({record.provenance.elf_sha256 for record in records}) == len(
        {each.kernel for each in records}
    )
    narrow, standard, wide, widest = (record.cycles for record in records)
    assert narrow > standard
    if kernel.algorithm in ("snowv-gcm", "nia4", "nca4"):
        # Their one pass works on single element groups. The release's two took 9,566 at best.
        assert widest <= wide <= standard < 9566
        return
    if kernel.algorithm == "pdcp":
        # So do its slots, whose accesses need a vsetvli once a group is less than a register.
        assert widest <= wide < 1.15 * standard
        return
    assert standard > wide
    # From 512 bits, UEA2's lanes wait for the one memory port.
    assert widest < (standard if kernel.algorithm == "uea2" else wide)


@pytest.mark.parametrize(
    "algorithm", ["uea2", "uia2", "pdcp", "snowv", "snowv-gcm", "nia4", "nca4"]
)
@pytest.mark.parametrize("streams", [1, 16])
def test_each_rival_beats_the_one_that_it_builds_on(algorithm, streams):
    tables, rvv, zvk, snow = (
        record(algorithm, impl, streams=streams).cycles for impl in ("tables", "rvv", "zvk", "snow")
    )
    assert tables > rvv > zvk > snow


@each_kernel()
def test_a_records_parts_add_up(kernel):
    result = measure(Point(kernel, load_core("inorder"), 100, streams=2))
    assert result.verified
    assert result.cycles_per_byte == result.cycles / 200
    assert result.mbit_per_s == pytest.approx(8 * 1500 / result.cycles_per_byte)
    assert result.packets_per_s == pytest.approx(2 * 1.5e9 / result.cycles)
    assert result.kernel == kernel.name
    assert result.cycles == result.issue_cycles + sum(result.stalls.values())
    assert result.cycles == sum(cost.cycles for cost in result.functions.values())
    assert result.instructions == sum(result.mix.values()) == sum(result.mnemonics.values())
    assert "(no symbol)" not in result.functions


def test_a_measurement_is_repeatable_and_says_what_made_it():
    first, second = record("uea2", "sdr"), record("uea2", "sdr")
    assert first == second
    wider = record("uea2", "sdr", overrides=["vector.vlen=512"]).provenance
    assert wider.elf_sha256 == first.provenance.elf_sha256
    assert wider.core_sha256 != first.provenance.core_sha256
    assert (wider.core_settings["vector"]["vlen"], "zvl512b" in wider.isa) == (512, True)


def test_the_whole_call_is_timed():
    # 32 initial clocks, one discarded, and 16 words.
    assert record("uea2", "sdr", size=64).mnemonics["snow.vfsm.vv"] == 32 + 1 + 16
    assert record("snowv", "snow", size=0).mnemonics["snow.vsvinit.vv"] == 16


def test_the_warm_up_has_another_key_and_the_same_buffers():
    warm_up, rekey, timed = plan_calls(
        Point(find_kernel("snowv", "snow"), load_core("inorder"), 64)
    )
    key, next_key, _ = rekey.arguments
    assert warm_up.arguments == timed.arguments
    assert timed.arguments[0] is key
    assert key.content != next_key.content
    assert all(
        argument.misalignment == 0 for argument in timed.arguments if isinstance(argument, Buffer)
    )


@pytest.mark.parametrize("streams", [1, 16, 17, 50])
def test_each_key_of_each_packet_changes_after_the_warm_up(streams):
    point = Point(find_kernel("pdcp", "snow"), load_core("inorder"), 20, streams)
    outcome = run_checked(point.kernel.each[0], point.core, calls := plan_calls(point))
    keys = [
        memory
        for memory in calls[-1].memory()
        if isinstance(memory, Buffer) and memory.label.endswith("key")
    ]
    used = [key.content for key in keys] + [outcome.image.read(key, outcome.memory) for key in keys]
    assert calls[0].arguments == calls[-1].arguments
    assert len(set(used)) == 2 * 2 * streams


def test_only_work_with_messages_has_packets_a_second():
    empty = record("snowv", "snow", "sdr", size=0, streams=3)
    assert empty.packets_per_s == pytest.approx(3 * 75e6 / empty.cycles)
    assert record("micro", "alu_chain").packets_per_s is None


def test_cold_caches_miss_on_every_line_and_warm_ones_on_none():
    warm, cold = record("snowv", "snow", size=4096), record("snowv", "snow", size=4096, warm=False)
    assert (warm.events["dcache_misses"], warm.events["icache_misses"]) == (0, 0)
    assert 64 < cold.events["dcache_misses"] < 80
    apart = record("snowv", "snow", size=4096, warm=False, in_place=False)
    assert apart.events["dcache_misses"] == cold.events["dcache_misses"] + 64


def test_the_largest_message():
    assert record("uea2", "sdr", size=MAX_BYTES).verified
