"""What a core file needs to describe a real chip. Each count is worked out on paper.

Each test changes `inorder`: two issue slots, a register in one beat, and vector latencies of 2 for
an addition, 3 for a multiply and 4 for a load.
"""

import pytest
from common import repeated, snowrv, succeeds
from cycles import E32, E32_M4, cycles_each, rules, run, stalls, walk

from snowrv.spec.core_files import load_core

pytestmark = pytest.mark.quick

VL_1_M4 = "vsetivli zero, 1, e32, m4, ta, ma"
E64 = "vsetvli t6, zero, e64, m1, ta, ma"
SET_VL = "vsetvli zero, t0, e32, m1, ta, ma"
ADD, ADD_M4 = "vadd.vv v1, v2, v3", "vadd.vv v4, v8, v12"


@pytest.mark.parametrize(
    ("rule", "setup", "body", "cycles"),
    [
        ("instructions='vadd.vv', cycles=3", E32, ADD, 3),
        ("instructions='vadd.vv', cycles=3", E32, "vadd.vi v1, v2, 1", 1),
        ("instructions='v{add,xor}.v?', cycles=3", E32, "vxor.vi v1, v2, 1", 3),
        ("instructions='vector.alu', latency=5", E32, "vxor.vv v1, v1, v2", 5),
        ("instructions='vector.alu', cycles=3, latency=5", E32, "vxor.vv v1, v1, v2", 2 + 5),
        ("instructions='custom', cycles=2", E32, "snow.vshuffle.v v1, v2", 2),
        ("instructions='vadd.vv', sew=64, cycles=3", E32, ADD, 1),
        ("instructions='vadd.vv', sew=64, cycles=3", E64, ADD, 3),
        ("instructions='vadd.vv', lmul=[2, 4], cycles=9", E32, ADD, 1),
        ("instructions='vadd.vv', lmul=[2, 4], cycles=9", E32_M4, ADD_M4, 9),
        ("instructions='vadd.vv', masked=true, cycles=3", E32, ADD, 1),
        ("instructions='vadd.vv', masked=true, cycles=3", E32, f"{ADD}, v0.t", 3),
        ("instructions='vadd.vv', cycles='2 * beats + 1'", E32_M4, ADD_M4, 9),
        ("instructions='vadd.vv', cycles='elements / 5'", E32_M4, ADD_M4, 7),  # 6.4, rounded up
        ("instructions='vadd.vv', cycles='log(elements, 2)'", E32_M4, ADD_M4, 5),
        ("instructions='vadd.vv', cycles='max(sew / 8, min(lmul, 2))'", E32_M4, ADD_M4, 4),
        ("instructions='vadd.vv', cycles='beats - 9'", E32_M4, ADD_M4, 1),
        ("instructions='vrgather.v{x,i}', cycles='beats'", E32_M4, "vrgather.vi v4, v8, 1", 4),
        ("instructions='vrgather.v{x,i}', cycles='beats'", E32_M4, "vrgather.vv v4, v8, v12", 16),
        (
            "instructions='vluxei*', cycles='2 * elements'",
            f"{E32}; vmv.v.i v2, 0",
            "vluxei8.v v1, (a0), v2",
            16,
        ),
        ("instructions='vlse*', cycles='elements * fields'", E32, "vlsseg3e32.v v4, (a0), x0", 24),
        ("instructions='vle*', fields=2, cycles=7", E32, "vlseg2e32.v v4, (a0)", 7),
        ("instructions='vle*', fields=2, cycles=7", E32, "vle32.v v4, (a0)", 1),
        (
            "instructions='vle*', cycles='1 + misaligned'",
            f"{E32}; addi a0, a0, 16",
            "vle32.v v1, (a0)",
            2,
        ),
        (
            "instructions='vle*', cycles='1 + misaligned'",
            f"{E32}; addi a0, a0, 32",
            "vle32.v v1, (a0)",
            1,
        ),
        (
            "instructions='vle*', alignment=8, cycles=5",
            f"{E32}; addi a0, a0, 8",
            "vle32.v v1, (a0)",
            5,
        ),
        (
            "instructions='vle*', alignment=8, cycles=5",
            f"{E32}; addi a0, a0, 16",
            "vle32.v v1, (a0)",
            1,
        ),
        ("instructions='vadd.vv', waits_for_result=true", E32, ADD, 2),
        ("instructions='vector.config', latency=3", E32, f"{E32}; {ADD}", 3),
        # A divider that is not pipelined, in the multiplier and then beside it.
        ("instructions='divide', cycles=9, latency=1", "", "div t0, t1, t2; mul t3, t1, t2", 10),
        (
            "instructions='divide', cycles=9, latency=1, unit='divider'",
            "",
            "div t0, t1, t2; mul t3, t1, t2",
            9,
        ),
        (
            "instructions='vector.load', unit='vector_memory'",
            E32,
            "vle32.v v1, (a0); ld t0, (a0)",
            1,
        ),
    ],
)
def test_a_rule(rule, setup, body, cycles):
    assert cycles_each(body, setup, overrides=[rules(rule)]) == cycles


def test_a_later_rule_builds_on_an_earlier_one():
    both = rules(
        "instructions='vector.alu', cycles=3", "instructions='vadd.*', cycles='2 * cycles'"
    )
    assert cycles_each(ADD, E32, overrides=[both]) == 6
    assert cycles_each("vxor.vv v1, v2, v3", E32, overrides=[both]) == 3


@pytest.mark.parametrize(
    ("pipes", "setup", "body", "cycles"),
    [
        (None, E32_M4, ADD_M4, 2),  # two instructions at a time
        (1, E32_M4, ADD_M4, 4),  # only the first pipe
        (2, E32_M4, "vadd.vv v4, v4, v8", 1 + 2),  # two registers in each pipe
        (None, E32_M4, "vadd.vv v4, v4, v8", 3 + 2),
    ],
)
def test_two_vector_pipes(pipes, setup, body, cycles):
    rule = [rules(f"instructions='vadd.vv', pipes={pipes}")] if pipes else []
    assert cycles_each(body, setup, overrides=["units.vector=2", *rule]) == cycles


@pytest.mark.parametrize(
    ("settings", "setup", "body", "without", "cycles"),
    [
        (["charges='lmul'"], VL_1_M4, ADD_M4, 1, 4),
        (["memory_width=64"], E32, "vle32.v v1, (a0)", 1, 4),
        (["memory_width=64"], E32, ADD, 1, 1),
        # The first register is ready 3 cycles after it starts, before the fourth has left.
        (["chaining='register'"], E32_M4, "vmul.vv v4, v4, v8", 3 + 3, 4),
        # A gather may need any register of its table first.
        (["chaining='register'"], E32_M4, "vrgather.vv v4, v8, v12; vadd.vv v8, v4, v4", 23, 21),
        # One register is four beats, so only chaining by the beat helps.
        (["dlen=64", "chaining='register'"], E32, "vmul.vv v1, v1, v2", 3, 3 + 3),
        (["dlen=64", "chaining='beat'"], E32, "vmul.vv v1, v1, v2", 3, 4),
    ],
)
def test_a_setting_of_the_vector_unit(settings, setup, body, without, cycles):
    assert cycles_each(body, setup) == without
    assert cycles_each(body, setup, overrides=[f"vector.{each}" for each in settings]) == cycles


def test_a_queue_lets_scalar_work_pass_waiting_vector_work():
    body = f"{E32_M4}; .rept 4; {ADD_M4}; .endr; .rept 12; add t0, t0, t1; .endr"
    # The additions start in cycles 2, 6, 10 and 14, and the chain of 12 beside the last.
    assert run(body)[1].totals.cycles == 13 + 12
    # They issue in cycles 2 and 3, so the chain ends in 15, and the last result comes in 18.
    assert run(body, overrides=["vector.queue=4"])[1].totals.cycles == 18
    # With one entry, each issues as the one before it starts: in cycles 2, 2, 6 and 10.
    report = run(body, overrides=["vector.queue=1"])[1]
    assert (report.totals.cycles, stalls(report)["queue"]) == (9 + 12, 3 + 3)


def test_a_load_waits_for_a_store_to_its_own_bytes():
    delay = ["l1d.store_to_load_cycles=5"]
    assert cycles_each("sd t1, (a0); lb t0, 7(a0)", overrides=delay) == 1 + 5 + 1
    assert cycles_each("sd t1, (a0); lb t0, 8(a0)", overrides=delay) == 2
    assert stalls(run("sd t1, (a0); lb t0, 7(a0)", overrides=delay)[1])["store_to_load"] == 5


def test_a_vector_load_can_wait_for_every_vector_store():
    slow_stores = rules("instructions='vector.store', latency=6")
    setup, body = f"{E32}; addi a2, a0, 64", "vse32.v v1, (a0); vle32.v v2, (a2)"
    assert cycles_each(body, setup, overrides=[slow_stores]) == 2
    assert (
        cycles_each(body, setup, overrides=[slow_stores, "vector.loads_wait_for_stores=true"]) == 7
    )


L2 = ["l2.size_kib=256", "l2.ways=8", "l2.line_bytes=64", "l2.miss_cycles=100"]


def test_a_second_level_holds_what_the_first_cannot():
    cold, warm = run(walk(64), overrides=L2, counts=[1024, 1024])  # twice the first level
    assert (stalls(cold)["dcache"], stalls(warm)["dcache"]) == (1024 * 120, 1024 * 20)
    assert stalls(cold)["icache"] % 120 == 0


def cycles_for_each_line(body, *overrides):
    """In the steady part of a cold walk."""
    few, many = (run(body, overrides=overrides, counts=[n])[0].totals.cycles for n in (200, 400))
    return (many - few) / 200


# A line's first load is used at once, and its address comes from the load before.
CHASE = "1: ld t0, (a0); add a0, a0, t0; addi a0, a0, {}; addi a1, a1, -1; bnez a1, 1b"


@pytest.mark.parametrize(
    ("body", "settings", "cycles"),
    [
        (walk(128), [], 20 + 3),
        (walk(128).replace("ld t0", "ld zero"), ["misses_in_flight=1"], 20),
        (walk(128).replace("ld t0", "ld zero"), ["misses_in_flight=4"], 20 / 4),
        (CHASE.format(128), ["misses_in_flight=4"], 20 + 3 + 2),  # nothing to overlap
        (CHASE.format(64), ["misses_in_flight=8", "prefetch_lines=8"], 3 + 2),
        (CHASE.format(64), ["misses_in_flight=2", "prefetch_lines=8"], 20 / 2),
        (CHASE.format(128), ["misses_in_flight=8", "prefetch_lines=8"], 20 + 3 + 2),  # no stream
        (walk(128, "sd"), ["misses_in_flight=16", "store_buffer=16"], 2),
        # A fifth store has asked for its line while it waits for room.
        (walk(128, "sd"), ["misses_in_flight=16", "store_buffer=4"], (20 + 3) / 5),
    ],
)
def test_misses_that_overlap(body, settings, cycles):
    assert cycles_for_each_line(body, *(f"l1d.{each}" for each in settings)) == cycles


def test_stores_wait_for_the_buffer_and_not_for_the_cache():
    stores = "; ".join(f"sd t0, {128 * line}(a0)" for line in range(3))
    settings = ["l1i.miss_cycles=0", "l1d.misses_in_flight=4", "l1d.store_buffer=2"]
    # The first store's line is asked for in cycle 1 and comes in 21. The third was due in 3.
    assert stalls(run(stores, overrides=settings, counts=[1])[0]) == {"store_buffer": 18}


@pytest.mark.parametrize(
    ("setting", "body", "words"),
    [
        ("vector.queue=1", f"{E32_M4}; .rept 4; {ADD_M4}; .endr", "for room in the vector queue"),
        ("l1d.store_to_load_cycles=5", "sd a0, -8(sp); ld a0, -8(sp)", "for an earlier store"),
        ("l1d.store_buffer=1", "sd a0, -512(sp); sd a0, -1024(sp)", "in the store buffer"),
    ],
)
def test_a_trace_names_the_cause(setting, body, words, tmp_path):
    (tmp_path / "a.S").write_text(f".globl main\n.balign 64\nmain: {body}; li a0, 0; ret\n")
    assert words in succeeds("trace", tmp_path / "a.S", "--set", setting).stdout


@pytest.mark.parametrize("core", ["x60", "c908", "x280"])
@pytest.mark.parametrize("lmul", [repeated("m1"), "m4"])
@pytest.mark.parametrize(
    ("sew", "assumed"),
    [
        (32, "vaesem.vv {}, v16"),
        (32, "vghsh.vv {}, v16, v24"),
        (32, "vror.vi {0}, {0}, 1"),
        (32, "snow.vshuffle.v {0}, {0}"),
        (32, "snow.vlaner.vv {0}, {0}, v16"),
        (64, "vclmul.vv {0}, {0}, v16"),
    ],
)
def test_an_assumed_instruction_is_no_faster_than_the_chips_addition_and_permutes(
    core, lmul, sew, assumed
):
    setup = f"vsetvli t6, zero, e{sew}, {lmul}, ta, ma"

    def cycles(instruction, *results):
        return cycles_each("; ".join(map(instruction.format, results)), setup, core)

    assert cycles(assumed, "v8") >= cycles("vadd.vv {0}, {0}, v16", "v8")
    for own in ("vslideup.vi {}, v16, 1", "vrgather.vi {}, v16, 1"):
        assert cycles(assumed, "v4", "v8", "v12") >= cycles(own, "v4", "v8", "v12")


@pytest.mark.parametrize("core", ["x60", "c908", "x280"])
def test_a_ratified_multiply_has_the_throughput_of_ours_whatever_its_sew(core):
    def cycles(sew, instruction):
        body = "; ".join(f"{instruction} v{n}, v16, v24" for n in (0, 4, 8, 12))
        return cycles_each(body, f"vsetvli t6, zero, e{sew}, m4, ta, ma", core)

    assert cycles(64, "vclmul.vv") == cycles(8, "snow.v3ghash.vv") == 4 * 8


@pytest.mark.parametrize(("body", "extra"), [("vaesem.vv v1, v2", 2), ("vmul.vv v1, v1, v2", 0)])
def test_the_penalty_is_only_for_what_is_assumed(body, extra):
    plain = cycles_each(body, E32, "x60")
    assert cycles_each(body, E32, "x60", ["what_if_penalty=2"]) == plain + extra


@pytest.mark.parametrize(
    ("body", "ideal", "shared"),
    [
        ("vmul.vv v8, v1, v2; vxor.vv v9, v1, v2", 2, 3),
        ("vmul.vv v8, v1, v2; vmul.vv v9, v1, v2", 2, 2),  # equal latencies never meet
        ("vmul.vv v8, v1, v2; vle32.v v9, (a0)", 1, 1),  # a load has its own port
    ],
)
def test_results_that_would_meet_at_one_write_port(body, ideal, shared):
    """One of three cycles would write together with a next one of two."""
    assert cycles_each(body, E32) == ideal
    assert cycles_each(body, E32, overrides=["vector.shares_write_port=true"]) == shared


@pytest.mark.parametrize(
    ("body", "cycles"),
    [
        ("snow.vlaner.vv v8, v1, v2; vxor.vv v9, v1, v2", 3),  # of three cycles, and of two
        ("vmul.vv v8, v1, v2; snow.vshuffle.v v9, v1", 3),
        ("vghsh.vv v8, v1, v2; vmul.vv v9, v1, v2; vxor.vv v10, v1, v2; vxor.vv v11, v1, v2", 4),
        ("mul t0, t1, t2; snow.s1word t3, t1", 3),
    ],
)
def test_by_default_only_an_added_instruction_shares_the_write_port(body, cycles):
    assert cycles_each(body, E32) == cycles


@pytest.mark.parametrize(
    ("rule", "setup", "body", "plain", "cycles"),
    [
        ("instructions='load', address_latency=2", "sd a0, (a0)", "ld a0, (a0)", 3, 5),
        ("instructions='load', address_latency=2", "", "ld t0, (a0); add a0, a0, t0", 4, 4),
        ("instructions='store', operand_slack=2", "", "ld t0, (a0); sd t0, 8(a0)", 4, 2),
        ("instructions='multiply', alu_delay=2", "", "mul t0, t0, t0", 3, 3),
        ("instructions='multiply', alu_delay=2", "", "mul t0, t0, t0; addi t0, t0, 1", 4, 6),
        ("instructions='vsetvli', latency=4", "li t0, 1", f"{SET_VL}; {ADD}", 1, 4),
        ("instructions='vsetvli', latency=4, vl_latency=1", "li t0, 1", f"{SET_VL}; {ADD}", 1, 1),
        (
            "instructions='vsetvli', latency=4, vl_latency=1",
            "li t0, 1",
            "vsetvli t0, t0, e8, m1, ta, ma",
            1,
            4,
        ),
        ("instructions='vle8ff.v', vl_latency='latency'", E32, "vle8ff.v v1, (a0)", 1, 4),
    ],
)
def test_how_soon_a_result_reaches_each_kind_of_user(rule, setup, body, plain, cycles):
    assert [cycles_each(body, setup, overrides=each) for each in ([], [rules(rule)])] == [
        plain,
        cycles,
    ]


def test_a_taken_branch_can_end_its_cycle():
    loop = "1: addi a1, a1, -1; nop; bnez a1, 1b"
    for overrides, cycles in (([], 1.5), (["predictor.taken_cycles=1"], 2)):
        _, short, long = run(loop, overrides=overrides, counts=(100, 100, 200))
        assert (long.totals.cycles - short.totals.cycles) / 100 == cycles


def test_history_predicts_a_pattern_that_a_counter_cannot():
    loop = "1: andi t0, a1, 1; beqz t0, 2f; nop; 2: addi a1, a1, -1; bnez a1, 1b"
    bimodal, bi_mode = (
        run(loop, overrides=each, counts=(200, 200))[1].totals.events["branch_misses"]
        for each in ([], ["predictor.history_bits=8"])
    )
    assert (bimodal >= 100, bi_mode <= 3) == (True, True)


def test_an_element_group_does_not_chain_in_parts():
    setup = "vsetivli zero, 8, e32, m2, ta, ma"  # one group, in two registers and four beats
    assert cycles_each("snow.v3gfsm.vv v2, v4, v6", setup, "c908") == 3 + 2 + 9


@pytest.mark.parametrize("formula", ["elements / masked", "min(1 / 0, 2)", "log(0, 2)", "1e6 * 2"])
def test_a_formula_without_a_value_is_an_error_that_names_its_rule(formula):
    rule = rules(f"instructions='custom', cycles='{formula}'")
    done = snowrv("run", "uea2", "--impl=snow:slots", f"--set={rule}")
    named = f'the rule for "custom", cycles = {formula}' in " ".join(done.stderr.split())
    assert (done.returncode, named) == (2, True)


@pytest.mark.parametrize("core", ["x60", "c908", "x280"])
def test_a_set_latency_reaches_past_the_chips_rules(core):
    body, setting = "vredsum.vs v1, v2, v1", "vector.latency.reduction"
    slow, slower = (cycles_each(body, E32, core, [f"{setting}={n}"]) for n in (400, 500))
    assert slower - slow == 100


def test_and_past_a_rule_that_would_hide_it(capsys):
    hiding = rules("instructions='vector.reduction', latency=7")
    assert (
        cycles_each("vredsum.vs v1, v2, v1", E32, overrides=[hiding, "vector.latency.reduction=50"])
        == 50
    )
    load_core(
        "inorder", [rules("instructions='vredor.vs', latency=7"), "vector.latency.reduction=50"]
    )
    assert 'the rule for "vredor.vs"' in " ".join(capsys.readouterr().err.split())
