"""The out-of-order model. Each count is worked out on paper.

Each test changes `ooo`: four slots, three integer pipes, two memory ports and two vector pipes,
with a register in one beat. A load takes 3 cycles, a multiply 3, a division 20, and a vector
addition 2. An entry of a queue can be used again 6 cycles after its instruction commits.
"""

import json

import pytest
from common import snowrv, succeeds
from cycles import E32, E32_M4, cycles_each, rules, run, stalls, walk

from snowrv.workloads.calls import Window

pytestmark = pytest.mark.quick

WIDE = ".balign 64; .option norvc"  # so that each line of code is four whole groups
LARGE = [
    f"out_of_order.{name}=1024"
    for name in ("reorder_buffer", "issue_queue", "load_queue", "store_queue", "rename_registers")
]
QUEUED = ["vector.queue=16"]


def each(body, setup="", overrides=()):
    return cycles_each(body, f"{WIDE}; {setup}", "ooo", overrides)


def each_iteration(loop, overrides=(), count=240):
    _, short, long = run(f"{WIDE}; {loop}", "ooo", overrides, (count, count, 2 * count))
    return (long.totals.cycles - short.totals.cycles) / count


def steps(body, overrides=()):
    """Of a warm call, and without its return."""
    return run(f"{WIDE}; {body}", "ooo", overrides, traced=Window(0, 0, 1000))[1].trace[:-1]


@pytest.mark.parametrize(
    ("body", "cycles"),
    [
        ("add t0, t0, t1", 1),
        ("mul t0, t0, t1", 3),
        ("add t0, t1, t2; add t3, t1, t2; add t4, t1, t2", 1),
        ("add t0, t1, t2; " * 6, 2),  # three pipes, and no wait for the same result
        ("add t0, t1, t2; add t3, t1, t2; mul t4, t1, t2; ld t5, (a0)", 1),
        ("add t0, t1, t2; add t3, t1, t2; ld t4, (a0); ld t5, (a0); " * 3, 3),  # four slots
        ("mul t0, t0, t1; mul t0, t0, t1; add t2, t2, t1; add t2, t2, t1", 6),
        ("div t0, t1, t2; add t3, t0, t0; li t0, 5", 1),  # renaming, and no wait for the division
        ("mul t0, t0, t1; csrr t2, fflags", 4 + 2),  # it runs alone: a cycle to issue, each time
    ],
)
def test_instructions_wait_only_for_their_sources_and_a_pipe(body, cycles):
    assert each(body, overrides=LARGE) == cycles


def test_each_instruction_is_dispatched_issued_completed_and_committed():
    ran = steps("div t0, a1, a1; add t1, t0, t0; add t2, a1, a1; nop; mul t3, a1, a1")
    assert [(it.dispatch, it.issue, it.ready, it.commit) for it in ran] == [
        (0, 1, 21, 21),
        (0, 21, 22, 22),
        (0, 1, 2, 22),  # it overtakes, but commits in order
        (0, 1, 2, 22),
        (1, 2, 5, 22),  # in the second group
    ]
    assert ran[1].waited_for["operand"].index == 0
    assert [it.cycles for it in ran] == [22, 1, 0, 0, 0]


def test_a_later_instruction_fills_a_gap_that_is_long_enough():
    slow = rules("instructions='mul', cycles=4")
    ran = steps("ld t0, (a0); mul t1, t0, t0; mulh t2, a1, a1; mul t3, a1, a1", [slow])
    assert [it.issue for it in ran] == [1, 4, 1, 8]


@pytest.mark.parametrize(
    ("queue", "filler", "entries_before"),
    [
        ("reorder_buffer", "nop", 1),
        ("rename_registers", "li t2, 1", 1),
        ("load_queue", "ld zero, (a0)", 0),
    ],
)
def test_a_full_queue_stops_dispatch_until_its_oldest_has_left(queue, filler, entries_before):
    """The division commits in cycle 21, with the three after it."""
    ran = steps(f"div t0, a1, a1; .rept 20; {filler}; .endr", [f"out_of_order.{queue}=16"])
    first_to_wait = 17 - entries_before
    assert (ran[first_to_wait - 1].dispatch <= 4, ran[first_to_wait].dispatch) == (True, 21 + 6)


def test_a_store_leaves_its_queue_once_it_is_written():
    """The first commits in cycle 21, beside the division."""
    body = "div t0, a1, a1; .rept 17; sd a1, (a0); .endr"
    assert (
        steps(body, ["out_of_order.store_queue=16", "out_of_order.store_cycles=9"])[-1].dispatch
        == 21 + 9
    )


@pytest.mark.parametrize(
    ("setting", "dispatch"),
    [("issue_queue=16", 21), ("own_queues.integer=4", 21), ("own_queues.memory=4", 4)],
)
def test_an_issue_queue_holds_instructions_until_they_issue(setting, dispatch):
    ran = steps("div t0, a1, a1; .rept 17; add t1, t0, t0; .endr", [f"out_of_order.{setting}"])
    waiting = 5 if "integer" in setting else 17
    assert ran[waiting].dispatch == dispatch
    assert ran[waiting - 1].dispatch <= 4


def test_a_queue_for_a_unit_that_does_not_exist_is_an_error():
    done = snowrv(
        "run", "uea2", "--impl=tables", "--core=ooo", "--set=out_of_order.own_queues.memry=4"
    )
    assert (done.returncode, "memory" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("body", "overrides", "cycles"),
    [
        ("sd t0, (a0); ld t0, (a0)", [], 1 + 3),
        ("sd t0, (a0); lb t0, 3(a0)", [], 1 + 3),
        ("sd t0, (a0); ld t0, (a0)", ["l1d.store_to_load_cycles=2"], 1 + 2 + 3),
        ("sb t0, (a0); ld t0, (a0)", [], 1 + 5 + 3),  # it commits, and is written
        ("sb t0, (a0); ld t0, (a0)", ["out_of_order.store_cycles=8"], 1 + 8 + 3),
        ("sd t0, (a0); ld t0, 8(a0)", [], 1),
        ("sd t0, (a0); sd a1, (a0); ld t0, (a0); nop", [], 1.5),  # from the youngest
    ],
)
def test_a_store_forwards_to_a_load_whose_bytes_it_has(body, overrides, cycles):
    assert each(body, overrides=[*LARGE, *overrides]) == cycles


@pytest.mark.parametrize(("misses", "replay", "cycles"), [(1, 0, 20), (4, 0, 5), (4, 4, 6)])
def test_misses_overlap_and_one_without_a_place_is_replayed(misses, replay, cycles):
    settings = [
        "l1d.size_kib=1",
        f"out_of_order.misses_in_flight={misses}",
        f"out_of_order.replay_cycles={replay}",
    ]
    assert each_iteration(walk(128), settings) == cycles


@pytest.mark.parametrize(
    ("nops", "overrides", "cycles"),
    [
        (0, [], 1),
        (3, [], 2),  # five instructions are two groups, since a taken branch ends one
        (0, ["predictor.taken_cycles=3"], 3),
        (16, [], 4 + 1 + 1),  # a jump to another line takes a cycle more
        (16, ["out_of_order.line_cycles=0"], 4 + 1),
    ],
)
def test_fetch_takes_four_from_a_line_and_stops_at_a_taken_branch(nops, overrides, cycles):
    loop = f".balign 64; 1: addi a1, a1, -1; .rept {nops}; nop; .endr; bnez a1, 1b"
    assert each_iteration(loop, ["units.integer=4", *overrides]) == cycles


def test_after_a_mispredicted_branch_the_right_instruction_issues_so_many_cycles_after_its_result():
    _, branch, target = steps(
        "div t0, a1, a1; bnez t0, 1f; nop; 1: nop", ["predictor={miss_cycles=10}"]
    )[:3]
    assert (branch.ready, target.issue, target.stalls["branch"]) == (22, 32, 22 + 10 - 1 - 23)


@pytest.mark.parametrize(("predicts", "cycles"), [("true", 1), ("false", 3 + 1)])
def test_a_predicted_vl_is_not_waited_for(predicts, cycles):
    body = "vsetvli zero, t0, e32, m1, ta, ma; vadd.vv v1, v2, v3; vmv.x.s t0, v4"
    setup = f"{E32}; vmv.v.i v4, 8; li t0, 8"
    assert each(body, setup, [*LARGE, f"out_of_order.predicts_vl={predicts}"]) == cycles


@pytest.mark.parametrize(("tables", "history", "misses"), [(0, 0, 20), (4, 16, 20), (4, 64, 0)])
def test_tagged_tables_learn_the_end_of_a_loop_that_their_history_holds(tables, history, misses):
    nest = "1: li t0, 40; 2: addi t0, t0, -1; bnez t0, 2b; addi a1, a1, -1; bnez a1, 1b"
    settings = [f"predictor.tagged_tables={tables}", f"predictor.history_bits={history}"]
    _, short, long = run(nest, "ooo", settings, (60, 20, 40))
    assert long.totals.events["branch_misses"] - short.totals.events[
        "branch_misses"
    ] == pytest.approx(misses, abs=1)


@pytest.mark.parametrize(
    ("setup", "body", "cycles"),
    [
        (E32, "vadd.vv v1, v1, v2", 2),
        (E32, "vadd.vv v1, v2, v3; vadd.vv v1, v2, v3", 1),
        (E32_M4, "vadd.vv v4, v4, v8", 2),  # four micro-ops, each after its own register
        (E32_M4, "vrgather.vv v4, v8, v12", 16 / 2),
        (E32_M4, "vrgather.vv v4, v8, v12; vrgather.vv v8, v4, v12", 2 * (8 - 1 + 3)),
        (E32, "vlse32.v v1, (a0), zero", 8 / 2),
        (E32, "vse32.v v1, (a0); vle32.v v1, (a0)", 1 + 4),
    ],
)
def test_a_vector_instruction_is_split_into_micro_ops(setup, body, cycles):
    assert each(body, setup, LARGE) == cycles


def test_each_micro_op_takes_a_slot():
    assert (
        each("vadd.vv v4, v8, v12; vadd.vv v16, v8, v12", E32_M4, [*LARGE, "units.vector=16"]) == 2
    )


@pytest.mark.parametrize(
    ("setup", "body", "renamed", "queued"),
    [
        (E32, "vadd.vv v1, v2, v3; vadd.vv v4, v2, v3", 1, 2),  # one register leaves in a cycle
        (E32_M4, "vadd.vv v4, v8, v12", 2, 4),
        (E32, "vmv.x.s t0, v1; vmv.x.s t1, v1", 1, 2 * 3),  # the unit waits for each scalar
        (E32, "vdiv.vv v1, v2, v3; vadd.vv v1, v2, v3", 1, 20 - 2),  # no result overtakes another
    ],
)
def test_a_vector_queue_splits_in_order_and_does_not_rename(setup, body, renamed, queued):
    assert [each(body, setup, [*LARGE, *more]) for more in ([], QUEUED)] == [renamed, queued]


@pytest.mark.parametrize(("entries", "after"), [(8, -18), (1, 1)])
def test_a_load_passes_a_waiting_instruction_only_while_the_split_queue_has_room(entries, after):
    body = f"{E32}; vdiv.vv v1, v2, v3; vadd.vv v4, v1, v1; vle32.v v5, (a0)"
    *_, addition, load = steps(body, [*QUEUED, f"out_of_order.split_queue={entries}"])
    assert load.issue - addition.issue == after


def test_a_full_vector_queue_holds_up_scalar_instructions():
    body = f"{E32}; vdiv.vv v1, v2, v3; .rept 6; vadd.vv v4, v1, v1; .endr; nop"
    few, many = (
        steps(body, [f"vector.queue={n}", "out_of_order.split_queue=1"])[-1] for n in (2, 16)
    )
    assert (few.issue > 20, many.issue) == (True, 3)


def test_an_added_instruction_waits_for_the_write_port():
    """One of three cycles would write together with a next one of two."""
    body, one_pipe = "snow.vlaner.vv v8, v1, v2; vxor.vv v9, v1, v2", "units.vector=1"
    for shares, issues in (("true", [1, 3]), ("false", [1, 2])):
        ran = steps(f"{E32}; {body}", [one_pipe, f"vector.shares_write_port={shares}"])
        assert [it.issue for it in ran[1:]] == issues


@pytest.mark.parametrize(
    ("body", "overrides", "causes"),
    [
        ("div t0, a1, a1", [], {"latency": 21}),
        ("div t0, a1, a1; div t0, t0, a1", [], {"latency": 21 + 19}),
        ("li t1, 4096; add t1, t1, a0; ld t0, (t1)", [], {"latency": 2 + 2, "dcache": 20}),
    ],
)
def test_a_cycle_in_which_nothing_commits_is_charged_to_the_oldest(body, overrides, causes):
    (report,) = run(f"{WIDE}; {body}", "ooo", ["l1i.miss_cycles=0", *overrides], [1])
    assert stalls(report) == causes


def test_a_latency_far_longer_than_usual_is_kept_whole():
    slow = rules("instructions='div', cycles=5000")
    assert each("div t0, t1, t2; mul t3, t1, t2", overrides=[slow]) == 5001


@pytest.mark.parametrize("core", ["ooo", "x100"])
def test_the_commands_work_out_of_order_and_agree(core):
    work = ("uea2", "--impl=snow:slots", f"--core={core}", "--bytes=200")
    record, profile, trace = (
        json.loads(succeeds(*command, *work, "--json").stdout)
        for command in (["run"], ["profile"], ["trace", "--count=100000"])
    )
    assert (
        record["cycles"] == profile["cycles"] == sum(it["cycles"] for it in trace["instructions"])
    )
    assert record["cycles"] == record["issue_cycles"] + sum(record["stalls"].values())
    assert all(
        it["dispatch"] < it["issue"] < it["done"] <= it["commit"] for it in trace["instructions"]
    )
    assert "dispatch issue  done commit" in succeeds("trace", *work).stdout
