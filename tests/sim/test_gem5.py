"""On a real gem5, which SNOWRV_GEM5 names."""

import json
from random import Random

import pytest
from cases import varied
from common import DATA, PUBLISHED, assemble, each_kernel, needs_gem5, snowrv, vector_file_names
from scalar_trials import fault_of, wrong_results
from test_instructions import ILLEGAL_INSTRUCTION, legal_trial, reserved_cases
from vector_trials import KINDS, difference, on_spike, probe_program, random_trial, read_results

from snowrv.measure.known_answers import check_file, first_problems
from snowrv.measure.point import Point
from snowrv.measure.timed_call import measure
from snowrv.sim.gem5.run import run_gem5
from snowrv.sim.gem5.translate import LEAST_BRANCH_MISS
from snowrv.sim.job import lay_out
from snowrv.sim.registry import simulator
from snowrv.spec.core_files import load_core
from snowrv.spec.isa.loading import load_isa
from snowrv.workloads.calls import PLACEMENTS, Buffer, Call
from snowrv.workloads.catalogue import find_kernel, find_workload, kernels_of
from snowrv.workloads.vectors import load_vectors
from snowrv.workloads.workload import batch_calls

pytestmark = needs_gem5

# A core, and whether it is timed.
CPUS = {"atomic": ("minor", False), "minor": ("minor", True), "o3": ("ooo", True)}
each_cpu = pytest.mark.parametrize("cpu", CPUS)
each_core = pytest.mark.parametrize("core", ["minor", "ooo"])


def probe_on(cpu, calls, *overrides):
    name, timed = CPUS[cpu]
    program = probe_program()
    run = run_gem5(program, load_core(name, overrides), calls, [1000] * len(calls), timed)
    assert run.monitored.cause == "done"
    return lay_out(program, calls), run.memory


@each_cpu
@each_kernel("aes256-ctr", "aes256-gcm")
def test_aes(kernel, cpu):
    core, timed = CPUS[cpu]
    trials = [
        find_workload(kernel.algorithm).sample(Random(n), n).calls(PLACEMENTS[1]) for n in (5, 700)
    ]
    sim = "gem5" if timed else "gem5-atomic"
    assert first_problems(kernel, load_core(core), trials, sim=sim) == [None, None]


@each_cpu
@each_kernel(only=lambda kernel: not kernel.algorithm.startswith("aes"))
def test_published_vectors(kernel, cpu):
    core, timed = CPUS[cpu]
    names = vector_file_names(kernel)
    folder = PUBLISHED if PUBLISHED.is_dir() else DATA / "vectors"
    files = [path for name in names if (path := folder / f"{name}.json").exists()]
    if not files:
        pytest.skip("the published vectors are not in ../shared/vectors")
    for file in map(load_vectors, files):
        sim = "gem5" if timed else "gem5-atomic"
        assert check_file(file, kernel, load_core(core), sim=sim).failures == []


@each_core
@each_kernel(only=lambda kernel: kernel.impl == "snow")
def test_a_batch_of_mixed_lengths(kernel, core):
    random = Random(0)
    cases = [varied(kernel.algorithm, random, random.randint(0, 200)) for _ in range(11)]
    trials = [batch_calls(kernel.workload, cases, PLACEMENTS[1])]
    assert first_problems(kernel, load_core(core), trials, sim="gem5") == [None]


@each_cpu
@pytest.mark.parametrize(("vlen", "dlen"), [(128, 128), (256, 256), (512, 512), (512, 128)])
@pytest.mark.parametrize("kind", KINDS)
def test_random_instructions_give_spikes_registers(kind, vlen, dlen, cpu, tmp_path):
    random = Random(f"{kind} {vlen} {dlen} {cpu}")
    batches = [[random_trial(kind, vlen, random) for _ in range(100)] for _ in range(3)]
    expected = [result for batch in batches for result in on_spike(batch, vlen, tmp_path)]
    trials = [trial for batch in batches for trial in batch]
    calls = [trial.call() for trial in trials]
    image, memory = probe_on(cpu, calls, f"vector.vlen={vlen}", f"vector.dlen={dlen}")
    results = list(read_results(calls, image, memory))
    problems = [
        f"{text}: {problem}"
        for trial, ours, (spikes, text) in zip(trials, results, expected, strict=True)
        if (problem := difference(trial, ours, spikes, text))
    ]
    assert problems == []
    assert sum(result.cause == 0 for result in results) >= 30


@each_cpu
def test_what_is_reserved_traps_and_the_rest_marks_the_state_dirty(cpu):
    content = Random(0).randbytes(4 * 128)
    instructions = [each for each in load_isa().instructions if each.is_vector]
    legals = {
        instruction.mnemonic: legal_trial(instruction, content) for instruction in instructions
    }
    cases = [
        (instruction, trial)
        for instruction in instructions
        for legal in [legals[instruction.mnemonic]]
        for trial in [legal, *dict(reserved_cases(instruction, legal)).values()]
    ]
    calls = [trial.call(case) for case, trial in cases]
    image, memory = probe_on(cpu, calls, "vector.vlen=128")
    for (instruction, trial), call in zip(cases, calls, strict=True):
        registers, control = (image.read(buffer, memory) for buffer in call.arguments[:2])
        words = tuple(memoryview(control).cast("Q"))
        if trial is legals[instruction.mnemonic]:
            assert words == (0, 0, trial.vl, 0, 3)
        else:
            expected = (
                ILLEGAL_INSTRUCTION,
                trial.word(instruction),
                trial.vl,
                trial.vstart,
                trial.status,
            )
            assert (words, registers) == (expected, trial.registers)


@pytest.mark.parametrize("core", ["minor", "ooo", "cv32e40x"])
@pytest.mark.parametrize(
    "instruction",
    [each for each in load_isa().instructions if not each.is_vector],
    ids=lambda instruction: instruction.mnemonic,
)
def test_a_scalar_instruction_on_random_registers_and_values(instruction, core):
    core, own = load_core(core), [instruction.extension.name.lower()]
    if instruction.element_bits <= core.settings.xlen:
        assert wrong_results(instruction, core, "gem5") == []
    else:
        assert "illegal" in fault_of(instruction.match, own, core, "gem5")
    if instruction.mask & instruction.fields["rs2"].mask:
        assert "illegal" in fault_of(instruction.match | 1 << 20, own, core, "gem5")


@each_kernel("uea2", "uia2", xlen=32)
def test_kept_vectors_on_rv32(kernel):
    file = load_vectors(DATA / f"vectors/{kernel.algorithm}.json")
    assert check_file(file, kernel, load_core("cv32e40x"), sim="gem5").failures == []


@each_core
def test_a_wrong_path_leaves_nothing_behind(core):
    # The branch is slow and hard to predict. What it skips would change vl, v8 and memory, or trap.
    body = """
        vsetivli zero, 8, e32, m2, ta, ma; vid.v v8; li t1, 1; li t2, 0x5A3C96E1D2B4870F
    1:  div t0, t2, t1; andi t0, t0, 1; srli t2, t2, 1; vadd.vi v8, v8, 1
        beqz t0, 2f
        vsetvli zero, t0, e32, m2, tu, ma; snow.vclmul16.vv v8, v8, v8; vse32.v v8, (a0)
        vsetivli zero, 8, e32, m2, ta, ma
    2:  snow.v3gfsm.vv v10, v8, v8; vxor.vv v8, v8, v10; bnez t2, 1b
        addi a0, a0, 32; vse32.v v8, (a0); ret
    """
    program, buffer = assemble(body), Buffer("out", bytes(64), writable=True)
    spike, gem5 = (
        simulator(sim).run(program, load_core(core), [Call("subject", [buffer], profiled=True)], 10)
        for sim in ("spike", "gem5")
    )
    assert gem5.image.read(buffer, gem5.memory) == spike.image.read(buffer, spike.memory)
    assert gem5.report.calls[0].totals.events["branch_misses"] >= 20


def micro_cycles(name, core, *overrides):
    """An iteration of a microbenchmark: eight copies of its body, unless it says otherwise."""
    point = Point(kernels_of("micro")[name], load_core(core, overrides), sim="gem5")
    return measure(point).cycles / 256


@each_core
@pytest.mark.parametrize(
    ("name", "setting", "before", "after"),
    [
        ("alu_chain", "latency.alu=3", 8, 24),
        ("multiply_chain", "latency.multiply=5", 8 * 3, 8 * 5),
        ("load_chain", "latency.load=6", 8 * (3 + 1), 8 * (6 + 1)),
        ("vector_chain", "vector.latency.alu=5", 8 * 2, 8 * 5),
        ("gather_chain", "vector.latency.gather=4", 16 * 3, 16 * 4),
        ("aes_chain", "vector.latency.aes=7", 8 * 2, 8 * 7),
        ("vector_load_chain", "vector.latency.load=9", 8 * (4 + 3 + 1), 8 * (9 + 3 + 1)),
        ("custom_chain", "custom.latency.snow.vlaner.vv=6", 8 * (3 + 2), 8 * (6 + 2)),
        ("custom_chain", "custom.per_step=2", 8 * (3 + 2), 8 * (5 + 3)),
        ("vector_chain", "vector.dlen=64", 8 * 2, 8 * (3 + 2)),
    ],
)
def test_a_setting_moves_the_cycles_as_on_paper(name, setting, before, after, core):
    assert micro_cycles(name, core) == pytest.approx(before, abs=0.25)
    assert micro_cycles(name, core, setting) == pytest.approx(after, abs=0.25)


@pytest.mark.parametrize(("core", "besides"), [("minor", 1), ("ooo", 3 + 3)])
@pytest.mark.parametrize("miss", [3, 4, 5, 20, 50])
def test_a_cache_miss_takes_what_is_stated(core, besides, miss):
    cycles = micro_cycles("miss_chain", core, f"l1d.miss_cycles={miss}") / 8
    assert cycles == pytest.approx(max(miss + besides, 6), abs=0.1)


@pytest.mark.parametrize("miss", [2, 3, 60])
def test_a_miss_in_the_second_level_adds_what_is_stated(miss):
    # Cold, the first of the two sweeps misses both levels, and the second only the first level.
    core = load_core("minor-memory", [f"l2.miss_cycles={miss}"])
    point = Point(kernels_of("micro")["miss_chain"], core, warm=False, sim="gem5")
    assert measure(point).cycles / 2048 == pytest.approx(1 + 20 + miss / 2, abs=0.15)


@pytest.mark.parametrize("overlapping", [1, 2, 4])
def test_as_many_misses_overlap_as_is_stated(overlapping):
    settings = ["l1d.miss_cycles=100", f"l1d.misses_in_flight={overlapping}"]
    cycles = micro_cycles("cache_misses", "ooo", *settings) / 8
    assert cycles == pytest.approx(100 / overlapping, rel=0.05)


def test_prefetching_hides_a_sweeps_misses():
    settings = ["l1d.misses_in_flight=8", "l1d.prefetch_lines=8"]
    assert micro_cycles("miss_chain", "minor", *settings) / 8 < 7  # 21 without


@pytest.mark.parametrize(("core", "model"), [("minor", "minor"), ("ooo", "o3")])
@pytest.mark.parametrize("extra", [0, 7])
def test_a_mispredicted_branch_takes_what_is_stated(core, model, extra):
    # Cold, each of these is taken once, which a counter that starts not-taken gets wrong.
    def cycles(count):
        program = assemble(f".rept {count}; beq zero, zero, 1f; nop\n1:\n.endr\nret")
        settings = [f"predictor.miss_cycles={miss}", "l1i.line_bytes=1024", "l1d.line_bytes=1024"]
        outcome = simulator("gem5").run(
            program, load_core(core, settings), [Call("subject", [])], 1
        )
        return outcome.report.calls[0].totals.cycles

    miss = LEAST_BRANCH_MISS[model] + extra
    assert (cycles(40) - cycles(20)) / 20 == pytest.approx(1 + miss, abs=0.1)


@each_core
def test_a_record_is_spikes_but_for_the_cycles(core):
    kernel = find_kernel("snowv-gcm", "snow").each[0]
    spike = measure(Point(kernel, load_core("minor"), 300, streams=3))
    gem5 = measure(Point(kernel, load_core(core), 300, streams=3, sim="gem5"))
    for field in ("instructions", "mix", "mnemonics", "stack_bytes", "verified"):
        assert getattr(gem5, field) == getattr(spike, field)
    assert gem5.provenance.elf_sha256 == spike.provenance.elf_sha256
    assert gem5.cycles == sum(cost.cycles for cost in gem5.functions.values())
    assert gem5.cycles == pytest.approx(gem5.gem5.statistics["system.cpu.numCycles"], abs=15)
    assert gem5.gem5.unexpressed == []


def test_the_commands(tmp_path):
    record = json.loads(snowrv("run", "uea2", "--impl=sdr", "--sim=gem5", "--json").stdout)
    assert (record["sim"], record["core"], record["gem5"]["cpu"]) == ("gem5", "inorder", "minor")
    text = snowrv("run", "uea2", "--impl=sdr", "--sim=gem5", "--core=sdr", "--bytes=64").stdout
    assert "not as stated: latency.load = 1" in text

    vectors = json.loads((DATA / "vectors/uea2.json").read_text())
    vectors["cases"][2]["count"] ^= 1
    (tmp_path / "wrong.json").write_text(json.dumps(vectors))
    done = snowrv("check", tmp_path / "wrong.json", "--impl=snow", "--sim=gem5", "--core=ooo")
    assert (done.returncode, "8 of 9 cases passed" in done.stdout) == (1, True)
