"""The scalar instructions inside CV32E40X's RTL, and the cycle model against that."""

import json
import re
from dataclasses import replace
from random import Random

import pytest
from common import (
    DATA,
    EVERY_KIND,
    PUBLISHED,
    assemble,
    each_kernel,
    is_a_twin,
    repeated,
    snowrv,
    succeeds,
)
from instruction_models import packed, s2, unpacked
from scalar_trials import wrong_results

from snowrv.build.kernels import build_kernel
from snowrv.errors import BadInputError
from snowrv.measure.known_answers import check_file
from snowrv.measure.point import Point
from snowrv.measure.timed_call import measure
from snowrv.sim.job import lay_out
from snowrv.sim.registry import simulator
from snowrv.sim.rtl.simulator import run_rtl
from snowrv.spec.core_files import load_core
from snowrv.workloads.calls import PLACEMENTS, Buffer, Call
from snowrv.workloads.catalogue import find_kernel
from snowrv.workloads.vectors import load_vectors

CORE = load_core("cv32e40x")
EXTENSIONS = ["zba", "zbb", "zbkb", "zbkx", "zkne", "zicsr", "zifencei", "xsnow32"]
RUN = ("run", "uea2", "--impl=snow32", "--core=cv32e40x", "--sim=rtl", "--bytes=8")
FIRST, SECOND = 0x01234567, 0x89ABCDEF


def slower(latency):
    return load_core("cv32e40x", [f"custom.latency.snow.s2word={latency}"])


@each_kernel(xlen=32, repeats=is_a_twin)
def test_the_model_is_within_a_tenth_of_a_per_cent(kernel):
    size = 16 if kernel.impl == "reference" else 333
    model, rtl = (measure(Point(kernel, CORE, size, sim=sim)) for sim in ("spike", "rtl"))
    assert model.cycles == pytest.approx(rtl.cycles, rel=0.001)
    assert (model.mnemonics, rtl.verified) == (rtl.mnemonics, True)
    assert model.provenance.elf_sha256 == rtl.provenance.elf_sha256


@each_kernel("uea2", "uia2", xlen=32, only=lambda kernel: kernel.impl != "reference")
def test_published_vectors(kernel):
    names = {"uea2": ["uea2", "snow3g"], "uia2": ["uia2", "eia1"]}[kernel.algorithm]
    files = [PUBLISHED / f"{name}.json" for name in names if PUBLISHED.is_dir()]
    for path in files or [DATA / f"vectors/{kernel.algorithm}.json"]:
        assert check_file(load_vectors(path), kernel, CORE, sim="rtl").failures == []


@pytest.mark.usefixtures("with_kinds")
@pytest.mark.parametrize(
    "instruction",
    [each for each in EVERY_KIND if not each.is_vector],
    ids=lambda instruction: instruction.mnemonic,
)
def test_ours_and_a_workspaces_on_random_registers_and_values(instruction):
    if instruction.mnemonic == "acme.racc":
        with pytest.raises(BadInputError, match=r"cannot run acme\.racc: .* not rd"):
            wrong_results(instruction, CORE, "rtl")
    elif instruction.element_bits == 32:
        assert wrong_results(instruction, CORE, "rtl") == []


def test_the_ratified_instructions_that_the_core_lacks_give_spikes_results():
    binary = ["pack", "packh", "xperm4", "xperm8"]
    lines = [f"{name} t2, t0, t1" for name in binary]
    lines += [f"{name} t2, t0" for name in ("brev8", "zip", "unzip")]
    lines += [f"{name} t2, t0, t1, {row}" for name in ("aes32esi", "aes32esmi") for row in range(4)]
    steps = "".join(f"{line}; sw t2, (a1); addi a1, a1, 4\n" for line in lines)
    body = f"1: lw t0, (a0); lw t1, 4(a0)\n{steps}addi a0, a0, 8; addi a2, a2, -1; bnez a2, 1b; ret"
    random = Random(0)
    values = [random.getrandbits(32) & random.choice([-1, 0x07070707]) for _ in range(200)]
    results = Buffer("results", bytes(400 * len(lines)), writable=True)
    calls = [Call("subject", [Buffer("values", packed(values, 32)), results, 100])]
    program = assemble(body, EXTENSIONS, 32)
    spike, rtl = (simulator(sim).run(program, CORE, calls, 10) for sim in ("spike", "rtl"))
    assert (spike.fault, rtl.fault) == (None, None)
    assert rtl.image.read(results, rtl.memory) == spike.image.read(results, spike.memory)


def after(sequence, core=CORE, wait_chance=0):
    """Runs on the RTL alone. t0 becomes S2(t0) ⊕ t1 at each CUSTOM, and is stored at the end."""
    body = f"lw t0, (a0); lw t1, 4(a0); nop\n{sequence}\nsw t0, (a0); ret"
    program = assemble(body.replace("CUSTOM", "snow.s2word t0, t0, t1"), EXTENSIONS, 32)
    words = Buffer("words", packed([FIRST, SECOND], 32), writable=True)
    calls = [Call("subject", [words])]
    run = run_rtl(program, core, calls, [1000], wait_chance)
    assert run.monitored.cause == "done"
    return unpacked(lay_out(program, calls).read(words, run.memory), 32)[0], run


@pytest.mark.parametrize("latency", [2, 7])
@pytest.mark.parametrize("between", ["", "nop", "nop; nop"])
@pytest.mark.parametrize("wait_chance", [0, 0.5])
def test_a_custom_result_that_feeds_jalr(between, wait_chance, latency):
    target = f"lla t2, 1f; li t3, {s2(FIRST)}; xor t1, t2, t3; nop; nop"
    sequence = f"{target}\nCUSTOM\n{between}\njr t0; unimp\n1: sub t0, t0, t2"
    assert after(sequence, slower(latency), wait_chance)[0] == 0


@pytest.mark.parametrize("before", ["mv t0, ra", "lw t0, (a0)", "lw t0, (a0); nop"])
def test_the_model_makes_jalr_wait_as_the_core_does(before):
    program = assemble(f"sw ra, (a0)\n{before}\njr t0", EXTENSIONS, 32)
    calls = [Call("subject", [Buffer("link", bytes(4), writable=True)])]
    model, rtl = (simulator(sim).run(program, CORE, calls, 10) for sim in ("spike", "rtl"))
    assert model.report.calls[0].totals.cycles == rtl.report.calls[0].totals.cycles


@pytest.mark.parametrize("latency", [2, repeated(3), 7])
@pytest.mark.parametrize("wait_chance", [0, 0.5])
@pytest.mark.parametrize(
    "before",
    [
        "csrr t2, mscratch",
        "csrw mscratch, t1; csrr t1, mscratch",
        "csrr t2, mcycle; csrr t3, minstret",
        "lw t1, 4(a0)",
        "lw t2, 4(a0)",
        "sw t1, 4(a0)",
        "beq zero, zero, 1f; CUSTOM; CUSTOM; 1:",
        "j 1f; CUSTOM; 1:",
        "mulh t2, t0, t1",
        "div t2, t1, t0",
        "snow.s2word t2, t1, t1; snow.s2word t3, t1, t1; snow.s2word t4, t1, t1",
        "fence.i",
    ],
)
def test_a_custom_instruction_straight_after(before, wait_chance, latency):
    result, _ = after(f"{before}\nCUSTOM\n{before}\nCUSTOM", slower(latency), wait_chance)
    assert result == s2(s2(FIRST) ^ SECOND) ^ SECOND


def test_a_killed_instruction_leaves_no_result():
    # fence.i kills what follows it in the pipeline, and fetches that again.
    result, run = after("fence.i; CUSTOM; snow.swapxor t0, zero, t0")
    assert (result, run.statistics["killed"]) == (s2(FIRST) ^ SECOND, 1)


def test_a_reserved_encoding_traps():
    program = assemble(".word 0x041170DB; ret", EXTENSIONS, 32)  # snow.s1word, with an rs2
    seen = run_rtl(program, CORE, [Call("subject", [])], [10]).monitored
    assert (seen.cause, seen.trap[:2]) == ("trap", (2, program.symbols["subject"]))


@pytest.mark.parametrize("impl", ["snow32", "snow32-bytes"])
def test_a_kernel_is_right_when_memory_stalls_at_random(impl):
    kernel = find_kernel("pdcp", impl).on(CORE)
    program, calls = (
        build_kernel(kernel),
        kernel.workload.sample(Random(0), 99).calls(PLACEMENTS[1]),
    )
    quick, stalled = (run_rtl(program, CORE, calls, [10**5] * len(calls), p) for p in (0, 0.4))
    cycles = [sum(row[2] for row in run.monitored.profiles[0]) for run in (quick, stalled)]
    assert cycles[1] > 1.5 * cycles[0]
    image, results = (
        lay_out(program, calls),
        [memory for memory in calls[0].memory() if memory.expected],
    )
    assert results
    assert all(image.read(result, stalled.memory).endswith(result.expected) for result in results)


@pytest.mark.parametrize("sim", ["spike", "rtl"])
@pytest.mark.parametrize(
    ("body", "latency", "cycles"),
    [
        ("snow.s2word t0, t1, t2", 2, 1),
        ("snow.s2word t0, t0, t2", 2, 2),
        ("snow.s2word t0, t0, t2", 5, 5),
        ("snow.s2word t0, t1, t2; .rept 6; add t3, t1, t1; .endr", 5, 6 + 4),  # it holds them up
        ("lw t0, (a0); add t1, t0, t0", 2, 3),
        ("mulh t0, t1, t1", 2, 4),
        (".balign 4; beq zero, zero, 1f; .word 0; 1: lui t0, 99999", 2, 3 + 1),
        (".balign 4; beq zero, zero, 1f; .half 0; 1: lui t0, 99999; c.nop", 2, 3 + 1 + 2),
    ],
)
def test_the_cycles_in_the_cores_manual(body, latency, cycles, sim):
    def total(copies):
        text = f".rept {copies}\n{body}\n.endr\nret".replace(
            "beq zero, zero, 1f", ".insn b 0x63, 0, zero, zero, 1f"
        )
        calls = [Call("subject", [Buffer("word", bytes(4))])]
        outcome = simulator(sim).run(assemble(text, EXTENSIONS, 32), slower(latency), calls, 10)
        return outcome.report.calls[0].totals.cycles

    assert (total(20) - total(10)) / 10 == cycles


def test_a_record_and_a_waveform(tmp_path):
    record = json.loads(succeeds(*RUN, "--json", "--waveform", tmp_path / "a wave.vcd").stdout)
    assert (record["sim"], record["verified"], record["assumed"]) == ("rtl", True, ["xsnow32"])
    assert record["rtl"]["core"].startswith("0.6.0")
    assert record["provenance"]["simulator"].startswith("CV32E40X 0.6.0")
    waveform = (tmp_path / "a wave.vcd").read_text()
    assert "$scope module snow_s2word" in waveform
    assert len(re.findall(r"(?m)^#\d+", waveform)) == pytest.approx(2 * record["cycles"], abs=20)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--core=inorder"], "--sim rtl runs only --core cv32e40x"),
        (["--set=latency.load=3"], "this core has another latency"),
        (["--set=custom.latency.snow.s1word=1"], "snow.s1word: its latency must be 2 or more"),
        (["--sim=spike", "--waveform=unwritten.vcd"], "a waveform needs --sim rtl"),
    ],
)
def test_what_it_cannot_do_is_refused(options, message):
    done = snowrv(*RUN, *options)
    assert (done.returncode, message in " ".join(done.stderr.split())) == (2, True), done.stderr


@pytest.mark.parametrize("latency", [2, 3, 8])
def test_the_model_follows_a_long_unit_through_write_back(latency):
    point = Point(find_kernel("uea2", "snow32"), slower(latency), 333)
    model, rtl = (measure(replace(point, sim=sim)).cycles for sim in ("spike", "rtl"))
    assert model == pytest.approx(rtl, rel=0.02)


@pytest.mark.parametrize(
    ("body", "cycles"),
    [
        ("snow.s2word t0, t0, t1", 8),
        ("snow.s2word t0, a0, a1; nop; nop", 9),  # the first nop hides behind it
        ("snow.s2word t0, a0, a1; snow.s2word t1, a0, a1", 8),  # the second starts meanwhile
        ("snow.s2word t0, a0, a1; mulh t1, a0, a1", 8),
    ],
)
def test_only_the_next_instruction_overlaps_a_long_one(body, cycles):
    def taken(sim, copies):
        program = assemble(f".rept {copies}\n{body}\n.endr\nret", EXTENSIONS, 32)
        outcome = simulator(sim).run(program, slower(8), [Call("subject", [])], 10)
        return outcome.report.calls[0].totals.cycles

    assert [taken(sim, 48) - taken(sim, 24) for sim in ("spike", "rtl")] == [24 * cycles] * 2
