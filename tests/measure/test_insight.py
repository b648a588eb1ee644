"""`trace`, `profile` and `explain`."""

import json
import re

import pytest
from common import assemble, each_kernel, needs_browser, on_plain_spike, repeated, snowrv, succeeds

from snowrv.build.kernels import build_kernel
from snowrv.errors import BadInputError
from snowrv.measure.point import Point
from snowrv.measure.profile import profile_of
from snowrv.measure.timed_call import measure
from snowrv.measure.trace import MAX_STEPS, trace_of, traced_instructions
from snowrv.measure.warm_up import plan_calls
from snowrv.report.explain import explanation
from snowrv.sim.registry import simulator
from snowrv.spec.core_files import load_core
from snowrv.spec.isa.loading import load_isa
from snowrv.workloads.calls import Buffer, Call, Window
from snowrv.workloads.catalogue import find_kernel

POINTS = [
    Point(find_kernel(algorithm, impl), load_core(core), 200, streams, warm)
    for algorithm, impl, streams in [
        ("uea2", "snow", 8),
        ("uia2", "tables", 1),
        ("snowv", "rvv", 1),
    ]
    for core in ("sdr", "inorder", "minor")
    for warm in (True, False)
]
each_point = pytest.mark.parametrize(
    "point", POINTS, ids=lambda point: f"{point.title} {point.warm}"
)


@each_point
def test_the_diagram_adds_up_to_the_runs_figure(point):
    record, whole = measure(point), trace_of(point, None, 0, MAX_STEPS)
    assert (whole.cycles_before, whole.cycles_after, len(whole.instructions)) == (
        0,
        0,
        record.instructions,
    )
    assert sum(step.cycles for step in whole.instructions) == record.cycles
    stalls = [stall for step in whole.instructions for stall in step.stalls]
    assert {
        cause: sum(stall.cycles for stall in stalls if stall.cause == cause)
        for cause in record.stalls
    } == record.stalls
    part = trace_of(point, None, 50, 20)
    assert part.instructions == whole.instructions[50:70]
    assert part.cycles_before == sum(step.cycles for step in whole.instructions[:50])
    assert part.cycles_after == sum(step.cycles for step in whole.instructions[70:])


@each_point
def test_the_profile_adds_up_too(point):
    record, profile = measure(point), profile_of(point)
    costs = {
        name: sum(line.cycles for line in function.lines)
        for name, function in profile.functions.items()
    }
    assert costs == {name: cost.cycles for name, cost in record.functions.items()}


LATE_OPERANDS = {("c908", "mul"): 2}  # its multiplier gets an integer unit's result that much later


def assert_each_stall_is_blamed_rightly(steps, core):
    """By the times in the trace itself."""
    for step in steps:
        for stall in step.stalls:
            if stall.cause not in ("operand", "unit", "write_port", "branch"):
                continue
            if stall.index is None:  # the last call's return may still hold up the first fetch
                assert (stall.cause, step.index) == ("branch", 0)
                continue
            culprit = steps[stall.index]
            stalled_from = step.issue - sum(s.cycles for s in step.stalls if s.cause != "drain")
            assert (stall.index < step.index, culprit.text) == (True, stall.text)
            if stall.cause == "unit":
                assert stalled_from < culprit.issue + culprit.queued + culprit.holds
            elif stall.cause == "branch":
                assert re.match(r"(c\.)?(b|j|ret|vset)", culprit.text)
            else:
                late = LATE_OPERANDS.get((core, step.text.removeprefix("c.")[:3]), 0)
                assert culprit.done + late > stalled_from


@pytest.mark.parametrize("core", ["x60", "c908", "x280", "cv32e40x", "minor", repeated("sdr")])
@each_kernel(
    repeats=lambda kernel: (
        kernel.algorithm not in ("snowv", "pdcp")
        or kernel.impl not in ("tables", "zk", "zvk", "snow")
    ),
    only=lambda kernel: kernel.implementation.is_tuned,
)
def test_every_kernel_traces_on_every_core(kernel, core):
    if kernel.why_unfit(load_core(core)):
        with pytest.raises(BadInputError):
            Point(kernel, load_core(core))
        return
    trace = trace_of(Point(kernel, load_core(core), 70), None, 0, 1500)
    assert_each_stall_is_blamed_rightly(trace.instructions, core)


def test_on_two_pipes_a_stall_names_the_holder_of_the_pipe_that_it_needs():
    body = "vsetvli t0, zero, e32, m1, ta, ma; vrgather.vv v1, v2, v3; vadd.vv v4, v5, v6"
    program = assemble(f"{body}; vxor.vv v7, v8, v9; ret")
    call = Call("subject", [], profiled=True, traced=Window(program.symbols["subject"], 0, 9))
    report = simulator().run(program, load_core("x60"), [call, call], 200).report.calls[1]
    (stall,) = traced_instructions(program, report)[3].stalls
    assert (stall.cause, stall.text.split()[0]) == ("unit", "vrgather.vv")


def test_each_stall_names_what_it_waited_for():
    program = assemble("""
        li t0, 32; vsetvli zero, t0, e32, m4, ta, ma
        vid.v v4; vmv.v.i v8, 5; vadd.vv v12, v4, v8
        ld t1, 8(a0); div t2, t0, t0; mul t2, t0, t0; ret""")
    call = Call(
        "subject",
        [Buffer("b", bytes(16))],
        profiled=True,
        traced=Window(program.symbols["subject"], 0, 99),
    )
    report = simulator().run(program, load_core("inorder"), [call, call], 1).report.calls[1]
    steps = traced_instructions(program, report)
    found = [
        (step.issue, step.done, [(s.cause, s.cycles, s.index) for s in step.stalls])
        for step in steps[2:8]
    ]
    assert found == [
        (2, 7, []),  # four cycles in the unit, and two more from the last
        (6, 11, [("unit", 3, 2)]),
        (11, 16, [("operand", 4, 3)]),
        (11, 14, []),
        (12, 32, []),
        (29, 32, [("operand", 16, 6)]),  # it must not overtake the division
    ]
    assert steps[4].lanes == [f"{5 + lane:08x}" for lane in range(32)]
    assert len(steps[5].addresses) == 1


@needs_browser
def test_the_page_stays_usable_at_ten_thousand_instructions(tmp_path, page):
    file = tmp_path / "my trace.html"
    done = succeeds(
        "trace",
        "uea2",
        "--impl",
        "sdr",
        "--bytes",
        16384,
        "--count",
        10_000,
        "--html",
        file,
        "--json",
    )
    steps = json.loads(done.stdout)["instructions"]
    page.goto(file.as_uri())
    assert "in these 10,000 instructions" in page.inner_text("#summary")
    page.eval_on_selector("#rows", "rows => rows.scrollTop = rows.scrollHeight")
    page.wait_for_selector("#rows .row >> text='9999'")
    assert page.locator("*").count() < 1000  # only the rows in view exist

    stalled = next(
        step for step in steps[9000:] if step["lanes"] and any(s["text"] for s in step["stalls"])
    )
    page.fill("#go-to", str(stalled["index"]))
    page.press("#go-to", "Enter")
    assert stalled["text"] in page.inner_text(".chosen")
    assert [text.split()[-1] for text in page.locator("#lanes span").all_inner_texts()] == stalled[
        "lanes"
    ]
    awaited = next(stall for stall in stalled["stalls"] if stall["text"])
    page.locator("#detail button").first.click()
    assert page.inner_text(".chosen span") == str(awaited["index"])
    page.press("#rows", "ArrowDown")
    assert page.inner_text(".chosen span") == str(awaited["index"] + 1)
    page.click("#next-stall")
    assert "Waited" in page.inner_text("#detail")


@pytest.mark.parametrize(
    "instruction", load_isa().instructions, ids=lambda instruction: instruction.mnemonic
)
def test_explain_steps_through_each_example(instruction):
    words = " ".join(explanation(instruction).split())
    result = instruction.spec.example.result.lower()
    cases = [result] if instruction.is_vector else result.split()
    assert all(case in words.partition("run on Spike")[2] for case in cases)
    assert f"{instruction.match & 0x7F:07b} |" in words


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("trace uea2 --impl sdr --from snow3g_strat", "Did you mean 'snow3g_start'"),
        ("trace uea2 --impl snow --from snow_uea2_batch", "never reaches snow_uea2_batch"),
        ("trace uea2 --impl sdr --skip 9999", "past the call's"),
        ("profile uea2 --impl snow --function main", "unknown function 'main'"),
        ("explain vlfsr", "Choose from: snow.vlfsr.v, snow.vlfsr.vv\n"),
    ],
)
def test_bad_input(arguments, message):
    done = snowrv(*arguments.split())
    assert (done.returncode, message in done.stderr) == (2, True), done.stderr


def test_spikes_own_debugger_stops_at_our_instruction(tmp_path):
    point = Point(find_kernel("uea2", "snow").each[0], load_core("inorder"), 32, warm=False)
    step = next(step for step in trace_of(point, None, 0, 999).instructions if "v3gz" in step.text)
    register = step.text.split()[1].strip("v,")
    commands = tmp_path / "commands"
    commands.write_text(
        f"until pc 0 {step.place.split()[0]}\nrun 1\nvreg 0 {register}\nreg 0 a0\nrs\n"
    )
    options = ["-d", f"--debug-cmd={commands}"]
    *_, log = on_plain_spike(build_kernel(point.kernel), plan_calls(point), 256, tmp_path, *options)
    assert step.text in " ".join(log.split())
    assert step.lanes[1] + step.lanes[0] in log
