"""Small programs whose cycle counts can be worked out on paper."""

import pytest
from cycles import E32, E32_M4, cycles_each, run, walk

pytestmark = pytest.mark.quick


@pytest.mark.parametrize(
    ("body", "cycles"),
    [
        ("add t0, t0, t1", 1),  # a chain
        ("add t0, t1, t2", 0.5),  # two integer units
        ("add t0, t0, t1; add t2, t2, t1; add t3, t3, t1", 1.5),  # two issue slots
        ("add zero, zero, t0; add t0, zero, zero", 1),  # x0 carries no dependence
        ("mul t0, t0, t1", 3),
        ("mul t0, t1, t2", 1),  # one multiplier, pipelined
        ("clmul t0, t0, t1", 3),
        ("div t0, t0, t1", 20),
        ("ld t0, (a0); add a0, a0, t0", 4),  # load 3, add 1
        ("c.ld a2, (a0); c.add a0, a2", 4),
        ("ld t0, (a0); sd t1, 8(a0)", 2),  # one memory port
        ("ld t0, (a0); add t1, t1, t2", 1),
        ("mul t0, t1, t2; li t0, 0; add t1, t0, t0", 4),  # li may not overtake mul
        ("j 1f; 1: add t0, t1, t2", 1),  # one branch unit, and no bubble
    ],
)
def test_scalar_dependences_and_units(body, cycles):
    assert cycles_each(body) == cycles


@pytest.mark.parametrize(
    ("setup", "body", "cycles"),
    [
        (E32, "vadd.vv v1, v1, v2", 2),
        (E32, "vadd.vv v1, v2, v3", 1),  # tail-agnostic, so the old vd does not matter
        (E32, "vadd.vv v1, v2, v3; vle32.v v4, (a0)", 1),  # the pipe and the port together
        (E32, "vle32.v v1, (a0); ld t0, (a0)", 2),  # the port is shared with scalar code
        (E32, "vmul.vv v1, v1, v2", 3),
        (E32, "vmacc.vv v1, v2, v3", 3),  # reads vd
        (E32, "vslidedown.vi v1, v1, 1", 2),
        (E32, "vslideup.vi v1, v2, 1", 2),  # reads vd
        (E32, "vaesem.vv v1, v2", 2),
        (E32, "vghsh.vv v1, v2, v3", 4),
        (E32, "vredxor.vs v1, v2, v1", 4),
        (E32, "vrgather.vv v1, v2, v3; vrgather.vv v2, v1, v3", 6),
        (E32, "vmv.x.s t0, v1; vmv.v.x v1, t0", 5),  # 3 + 2
        (E32, "vle32.v v1, (a0); vmv.x.s t0, v1; add a0, a0, t0", 8),  # 4 + 3 + 1
        (E32, "vmseq.vi v0, v1, 0; vmerge.vvm v1, v2, v3, v0", 4),  # through the mask
        (E32, "vmseq.vi v0, v1, 0; vadd.vv v1, v2, v3, v0.t", 4),
        (E32, "vsetvli t0, t0, e32, m1, ta, ma", 1),
        (E32, "vsetivli zero, 8, e32, m1, ta, ma; vadd.vv v1, v2, v3", 1),
        ("vsetivli zero, 4, e32, m1, tu, ma", "vadd.vv v1, v2, v3", 2),  # keeps vd's tail
        ("vsetivli zero, 8, e32, m1, tu, ma", "vadd.vv v1, v2, v3", 1),  # has no tail
        ("vsetivli zero, 8, e32, m1, ta, mu", "vadd.vv v1, v2, v3, v0.t", 2),
        ("vsetivli zero, 4, e64, m1, ta, ma", "vclmul.vv v1, v1, v2", 3),
        (E32, "snow.vfsm.vv v1, v2, v3; snow.vshuffle.v v1, v1", 4),
        (E32, "snow.vclmul16.vv v1, v2, v1", 2),
        (E32, "snow.vclmul16.vv v1, v2, v3", 1),
        (E32, "snow.vsvfsm.vv v1, v2, v3, 0", 3),
    ],
)
def test_vector_latencies(setup, body, cycles):
    assert cycles_each(body, setup) == cycles


@pytest.mark.parametrize(
    ("setup", "body", "cycles"),
    [
        (E32_M4, "vadd.vv v4, v8, v12", 4),
        (E32_M4, "vadd.vv v4, v4, v12", 5),  # latency counts from the last beat
        (E32_M4, "vle32.v v4, (a0); vmv.x.s t0, v7; add a0, a0, t0", 14),  # (3+4) + (3+3) + 1
        ("vsetivli zero, 9, e32, m4, ta, ma", "vadd.vv v4, v8, v12", 2),  # by vl, not LMUL
        ("vsetivli zero, 0, e32, m4, ta, ma", "vadd.vv v4, v8, v12", 1),
        (E32_M4, "vwadd.vv v8, v4, v4", 8),  # the widest EEW
        (E32_M4, "vnsrl.wi v4, v8, 0", 8),
        (E32_M4, "vzext.vf2 v4, v8", 4),
        (E32_M4, "vmand.mm v1, v2, v3", 1),
        (E32_M4, "vle8.v v4, (a0)", 1),
        (E32_M4, "vrgather.vv v4, v8, v12", 16),
        ("vsetvli t6, zero, e8, m1, ta, ma", "vrgatherei16.vv v1, v2, v4", 4),
        (E32, "vlse32.v v1, (a0), zero", 8),  # a cycle for each element
        (f"{E32}; vmv.v.i v2, 0", "vluxei8.v v1, (a0), v2", 8),
        (E32, "vlsseg2e32.v v2, (a0), zero", 8),  # a cycle for each segment
        ("vsetivli zero, 4, e64, m1, ta, ma", "vlsseg8e64.v v8, (a0), zero", 8),  # 2,048 bits
        (E32, "vlseg4e32.v v4, (a0)", 4),
        (E32, "vmv8r.v v8, v16", 8),
        (E32, "vl4re8.v v4, (a0)", 4),
        (E32, "vs2r.v v4, (a0)", 2),
        (E32_M4, "snow.vshuffle.v v4, v8", 4),
        (f"{E32}; addi a0, a0, 36", "vle32.v v1, (a0)", 2),  # crosses a line
        (f"{E32}; addi a0, a0, 32", "vle32.v v1, (a0)", 1),
        (f"{E32_M4}; addi a0, a0, 4", "vse32.v v4, (a0)", 6),  # two of four beats cross
    ],
)
def test_vector_occupancy(setup, body, cycles):
    assert cycles_each(body, setup) == cycles


@pytest.mark.parametrize(
    ("override", "body", "cycles"),
    [
        ("issue_width=1", "add t0, t1, t2", 1),
        ("units.integer=1", "add t0, t1, t2", 1),
        ("units.vector=2", "vadd.vv v1, v2, v3", 0.5),
        ("units.memory=2", "ld t0, (a0)", 0.5),
        ("latency.alu=7", "add t0, t0, t1", 7),
        ("vector.latency.aes=9", "vaesem.vv v1, v2", 9),
        ("vector.dlen=64", "vadd.vv v1, v2, v3", 4),
        ("vector.dlen=4096", "vmv2r.v v2, v4", 2),  # acts as VLEN
        ("vector.vlen=1024", "vadd.vv v1, v2, v3", 4),
        ("custom.per_step=3", "snow.vsvfsm.vv v1, v2, v3, 0", 7),
        ("custom.latency.snow.vfsm.vv=5", "snow.vfsm.vv v1, v2, v3", 5),
    ],
)
def test_the_core_file_decides(override, body, cycles):
    assert cycles_each(body, E32, overrides=[override]) == cycles


def test_the_sdr_core_takes_a_cycle_for_each_instruction():
    loop = "1: ld t0, (a0); mul t0, t0, t0; div t0, t0, t0; snow.vfsm.vv v1, v1, v1"
    (report,) = run(f"{E32}; {loop}; addi a1, a1, -1; bnez a1, 1b", "sdr", counts=[100])
    assert report.totals.cycles == report.totals.instructions == 1 + 6 * 100 + 1
    assert cycles_each("vadd.vv v4, v4, v8", E32_M4, "sdr") == 4


def test_a_counted_loop_cold_and_warm():
    cold, warm = run(".balign 64; 1: addi a1, a1, -1; bnez a1, 1b", counts=[50, 50])
    # The counter starts weakly not-taken, so the first iteration misses as well as the last.
    assert (cold.totals.events["branch_misses"], warm.totals.events["branch_misses"]) == (2, 1)
    assert (cold.totals.stalls["icache"], warm.totals.stalls["icache"]) == (20, 0)
    # Each branch shares a cycle with the next decrement; then 4 for the miss, and the return.
    assert warm.totals.stalls["branch"] == 4
    assert warm.totals.issue_cycles == 1 + 50 + 1
    assert warm.totals.cycles == 52 + 4 + warm.totals.stalls["drain"]


def test_an_alternating_branch_defeats_a_two_bit_counter():
    body = "1: andi t0, a1, 1; beqz t0, 2f; nop; 2: addi a1, a1, -1; bnez a1, 1b"
    (report,) = run(body, counts=[40])
    assert report.totals.events["branches"] == 80
    assert report.totals.events["branch_misses"] == 40 + 2
    assert report.totals.stalls["branch"] == 4 * 42


@pytest.mark.parametrize(
    ("body", "count", "overrides", "misses"),
    [
        (walk(8), 80, [], [10, 0]),
        (walk(64), 512, [], [512, 0]),  # exactly fits
        (walk(64), 1024, [], [1024, 1024]),  # LRU evicts each line just before its turn
        (walk(64, "sd"), 100, [], [100, 0]),  # a store allocates
        (walk(8192), 4, [], [4, 0]),  # one set of four ways
        (walk(8192), 5, [], [5, 5]),
        (walk(8192), 5, ["l1d.ways=8", "l1d.size_kib=64"], [5, 0]),
        (walk(8), 80, ["l1d.line_bytes=32"], [20, 0]),
        ("vsetvli t0, zero, e8, m8, ta, ma; vle8.v v8, (a0)", 1, [], [4, 0]),
    ],
)
def test_data_cache(body, count, overrides, misses):
    reports = run(body, overrides=overrides, counts=[count, count])
    assert [report.totals.events["dcache_misses"] for report in reports] == misses
    assert [report.totals.stalls["dcache"] for report in reports] == [
        20 * count for count in misses
    ]


def test_replacement_is_lru_and_not_fifo():
    # The second touch of line 0 saves it from the fifth line, which evicts line 1 instead.
    loads = "; ".join(
        f"li t1, {8192 * i}; add t1, t1, a0; ld t0, (t1)" for i in [0, 1, 2, 3, 0, 4, 0]
    )
    assert run(loads, counts=[1])[0].totals.events["dcache_misses"] == 5


def test_instruction_cache():
    body = ".option norvc; .balign 64; .rept 511; nop; .endr"  # with the return, 32 lines
    for size_kib, warm_misses in ((2, 0), (1, 32)):
        reports = run(body, overrides=[f"l1i.size_kib={size_kib}"])
        assert [report.totals.events["icache_misses"] for report in reports] == [32, warm_misses]


def test_stalls_are_named_by_cause():
    body = f"{E32_M4}; vadd.vv v4, v8, v8; vadd.vv v12, v8, v8; vse32.v v12, (a0)"
    totals = run(body)[1].totals
    # Issues fall in cycles 1, 2, 6 and 11, with the return in 11; the store is busy through 14.
    assert totals.cycles == 14
    assert {cause: cycles for cause, cycles in totals.stalls.items() if cycles} == {
        "unit": 3,
        "operand": 4,
        "drain": 3,
    }


@pytest.mark.parametrize(
    ("setting", "setup", "body", "without", "cycles"),
    [
        # Four beats in the pipe beside four on the port, or one after the other with one shared.
        ("micro_ops=true", E32_M4, "vadd.vv v8, v16, v16; vle32.v v24, (a0)", 4, 6.0),
        # The load has its cycle's last slot, so the three no longer pack two to a cycle.
        ("access_ends_cycle=true", "", "ld t0, (a0); add t1, t2, t2; add t3, t2, t2", 1.5, 2),
        ("taken_branch_cycles=2", "", "j 1f; nop; 1:", 1, 2),
    ],
)
def test_costs_of_minor(setting, setup, body, without, cycles):
    assert cycles_each(body, setup) == without
    assert cycles_each(body, setup, overrides=[f"minor.{setting}"]) == cycles


def test_a_vl_other_than_the_last_is_a_misprediction_on_minor():
    body = "vsetvli zero, a1, e32, m1, ta, ma"
    reports = run(body, overrides=["minor.predicts_vl=true"], counts=(100, 8, 3, 3, 4))
    assert [report.totals.events["branch_misses"] for report in reports] == [0, 0, 1, 0, 1]


def test_minor_mispredicts_each_jump_once_and_no_return():
    body = "mv t1, ra; jal 1f; j 2f; 1: ret; 2: mv ra, t1"

    def misses(*overrides):
        reports = run(body, overrides=overrides, counts=(1, 1))
        return [report.totals.events["branch_misses"] for report in reports]

    assert (misses(), misses("minor.taken_branch_cycles=2")) == ([0, 0], [2, 0])


def test_with_a_commit_window_a_branch_resolves_after_older_work():
    # The branch issues beside the division, and is mispredicted the first time.
    body = "div t0, a1, a1; beq zero, zero, 1f; nop; 1: nop"
    free_fetch = ["l1i.miss_cycles=0"]
    early, late = (
        run(body, overrides=[*free_fetch, *overrides])[0].totals.cycles
        for overrides in ([], ["minor.commit_window=32"])
    )
    assert (early, late) == (20, 20 + 4 + 1)
