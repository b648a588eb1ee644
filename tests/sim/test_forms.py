"""Each further form of instruction, on each simulator and through each compiler."""

import os
import struct
from random import Random

import pytest
from common import EVERY_FORM, KINDS_WORKSPACE, assemble, repeated, succeeds
from form_models import WORD, Machine, signed, vany, vturn, vwadd
from instruction_models import packed
from scalar_trials import fault_of

from snowrv.build.kernels import build_program
from snowrv.build.llvm.build import built_prefix
from snowrv.errors import BadInputError
from snowrv.sim.registry import simulator
from snowrv.sim.rtl.system import why_not_attached
from snowrv.spec.core_files import load_core
from snowrv.spec.isa.loading import load_isa
from snowrv.workloads.calls import Buffer, Call

pytestmark = pytest.mark.usefixtures("with_kinds")

MODELLED = [each for each in EVERY_FORM if not each.is_vector and not each.in_place("float")]
DATA = [5, 6, 7, 12, 13, 14, 15, 28, 29]  # registers; a0 to a1, a6, a7 and t5 are the trial's own
BASE = 30


@pytest.fixture
def run(request, monkeypatch):
    """On the simulator and the core that the test's `where` names. Returns what went wrong."""
    sim, core = request.getfixturevalue("where")
    if sim == "gem5":
        if not (built := os.environ.get("SNOWRV_KINDS_GEM5")):
            pytest.skip("SNOWRV_KINDS_GEM5 does not name a gem5 built for tests/data/kinds")
        monkeypatch.setenv("SNOWRV_GEM5", built)

    def problems(program, calls):
        outcome = simulator(sim).run(program, load_core(core), calls, 100)
        return [*filter(None, [outcome.fault]), *outcome.mismatches()]

    return problems


def expected(name, wanted, bits=32, before=None):
    content = packed(wanted, bits)
    return Buffer(name, packed(before, bits) if before else bytes(len(content)), True, content)


def random_step(instruction, machine, held, random):
    """Its assembly. `machine` and the values `held` in the registers become what it leaves."""
    while True:
        numbers = {
            each.name: random.choice([6, 12, 14, 28] if each.place == "pair" else DATA)
            for each in instruction.registers
        }
        written = [numbers[each.name] for each in instruction.results if each.is_register]
        if len({*written}) == len(written):
            break
    values = {
        each.name: [held[numbers[each.name] + half] for half in (0, 1)]
        if each.place == "pair"
        else held[numbers[each.name]]
        for each in instruction.registers
        if each.is_read
    }
    immediates = {each.name: random.choice(each.numbers) for each in instruction.immediates}
    before = after = ""
    if instruction.access:
        numbers["rs1"], values["rs1"] = BASE, 4 * random.randrange(8, 16)
        before, after = f"addi x{BASE}, a1, {values['rs1']}; ", f"; sub x5, x{BASE}, a1"
    results = getattr(machine, instruction.function)(**values, **immediates)
    for name, value in results.items():
        held.update(enumerate(value if isinstance(value, list) else [value], numbers[name]))
    if instruction.access:
        held[5] = results.get("rs1", values["rs1"])
    return before + instruction.text(numbers | immediates) + after


@pytest.mark.parametrize(
    "where",
    [
        ("spike", "inorder"),
        ("spike", "cv32e40x"),
        ("rtl", "cv32e40x"),
        *(("gem5", core) for core in ("minor", "ooo", "cv32e40x")),
    ],
    ids="-".join,
)
def test_random_scalar_programs_with_steps_that_are_only_guessed_at(where, run):
    """A branch on a slow quotient skips some steps, which an out-of-order core runs meanwhile."""
    random, xlen = Random(0), load_core(where[1]).settings.xlen
    instructions = [each for each in MODELLED if where[0] != "rtl" or not why_not_attached(each)]
    values = [random.getrandbits(32) for _ in range(13)]
    held, memory = dict(zip(DATA, values, strict=False)), random.randbytes(128)
    machine = Machine(values[9:12], values[12], bytearray(memory))
    lines = [f"lw x{number}, {4 * at}(a0)" for at, number in enumerate(DATA)]
    names = ["ring"] * 3 + ["total"]
    lines += (f"lw a6, {36 + 4 * at}(a0); form.restore.{it} a6" for at, it in enumerate(names))
    for _ in range(400):
        instruction = random.choice(instructions)
        if random.random() < 0.2:
            guessed = random_step(
                instruction, Machine([0] * 3, 0, bytearray(128)), {**held}, random
            )
            lines.append(f"divu a6, a0, a0; bnez a6, 1f; {guessed}; 1:")
        else:
            lines.append(random_step(instruction, machine, held, random))
    store = "sw" if xlen == 32 else "sd"
    lines += (f"{store} x{number}, {at * xlen // 8}(a7)" for at, number in enumerate(DATA))
    lines += (
        f"form.save.{name} a6; {store} a6, {(9 + at) * xlen // 8}(a7)"
        for at, name in enumerate(names)
    )
    words = [*(held[number] for number in DATA), *machine.ring, machine.total]
    results = expected("results", [signed(word, 32) % 2**xlen for word in words], xlen)
    buffers = [
        Buffer("values", packed(values, 32)),
        Buffer("memory", memory, True, bytes(machine.memory)),
    ]
    program = assemble("\n".join(["mv a7, a2", *lines, "ret"]), ["xforms"], xlen)
    assert run(program, [Call("subject", [*buffers, results])]) == []


def scalar_calls(x):
    """As forms.c has them."""
    given, machine = Buffer("x", packed(x, 32)), Machine(x[:3], x[3], bytearray(packed(x, 32) * 3))
    a, b = x[:2]
    y = [machine.into(a, b, x[2]), machine.three(a, machine.three(b, a, b)["rd"], x[2])]
    for word in x[:3]:
        a, b = machine.fly(a, b, word).values()
    pair = machine.twin(machine.twin([a, b], a)["rd"], x[3])["rd"]
    yield Call("registers", [given, expected("y", [*(each["rd"] for each in y), *pair])])

    seen = [machine.push(5) and machine.peek()["rd"] for _ in range(4)]
    yield Call("state", [given, expected("y", [*machine.ring, machine.total, *seen])])

    for at in range(4):
        low, high = (machine.lhpi(4 * at + half, 0)["rd"] for half in (0, 2))
        machine.swpi(32 + 4 * at, (low + machine.lwx(0, at)["rd"] + 3 * high) % WORD)
        machine.lsum(32 + 4 * at)
    stored = [(machine.load(32 + 4 * at, 4) + 1) % WORD for at in range(4)]
    yield Call("memory", [given, expected("y", [*x[:3], machine.total, *stored])])


def float_call():
    (bits,) = struct.unpack("<Q", struct.pack("<d", 1.5))
    sign = Buffer("y", bytes(4), True, struct.pack("<f", -1.5))
    given = Buffer("x", struct.pack("<2f", 1.5, -7))
    return Call("floats", [given, sign, expected("z", [bits ^ 42], 64, [21])])


def vector_calls(random):
    def numbers(count, bits):
        return [random.getrandbits(bits) for _ in range(count)]

    for sew in (8, 16, 32):
        vl = 512 // sew - 3
        x, before = numbers(vl + 1, sew), numbers(vl, 2 * sew)
        wanted = vwadd(before, x[:vl], vany(x[:vl], x[1:], sew), sew)
        buffers = [Buffer("x", packed(x, sew)), expected("y", wanted, 2 * sew, before)]
        yield Call(f"widening{sew}", [*buffers, vl])
    x = numbers(13, 32)
    narrowed = expected("y", [(word >> 12 ^ 0x1234) % 2**16 for word in x], 16)
    yield Call("narrowing", [Buffer("x", packed(x, 32)), narrowed, 13])
    lanes = vturn(before := numbers(32, 64))
    yield Call("groups", [expected("y", vany(lanes, vturn(lanes), 64), 64, before)])
    machine = Machine(x[:3], x[3])
    groups = [machine.vstream() for _ in range(6)]
    for group in groups:
        machine.vfeed(group)
    wanted = [*machine.ring, machine.total, *(word for group in groups for word in group)]
    yield Call("streams", [Buffer("x", packed(x, 32)), expected("y", wanted)])


@pytest.mark.parametrize(
    ("compiler", "where"),
    [
        *((name, ("spike", "cv32e40x")) for name in ("clang", "gcc", "snow-clang")),
        *(
            (name, ("spike", "inorder"))
            for name in ("clang", "gcc", "snow-clang", "snow-clang -O0")
        ),
        repeated("clang -O0", ("spike", "x100")),
        ("clang", ("gem5", "minor")),
        ("clang", ("gem5", "ooo")),
    ],
    ids=str,
)
def test_each_intrinsic_computes_its_instruction_and_keeps_its_order(compiler, where, run):
    if compiler.startswith("snow") and not built_prefix(load_isa()).exists():
        pytest.skip("`snowrv llvm` has not been run in tests/data/kinds")
    random, xlen = Random(1), load_core(where[1]).settings.xlen
    calls = [*scalar_calls([random.getrandbits(32) for _ in range(4)])]
    has_vectors = xlen == 64 and compiler != "gcc"
    calls += [float_call()] if xlen == 64 else []
    calls += vector_calls(random) if has_vectors else []
    extensions = [*(["v"] if has_vectors else []), "xforms"]
    program = build_program([KINDS_WORKSPACE / "forms.c"], extensions, compiler, xlen=xlen)
    assert run(program, calls) == []


@pytest.mark.parametrize(
    ("setting", "name", "registers", "is_legal"),
    [
        ("", "fly", {"rd": 5, "rs1": 6}, True),
        ("", "fly", {"rd": 5, "rs1": 5}, False),
        ("", "twin", {"rd": 6, "rs1": 6}, True),
        ("", "twin", {"rd": 5, "rs1": 6}, False),
        ("", "twin", {"rd": 6, "rs1": 0}, False),
        ("e32, m2", "vwadd", {"vd": 4, "vs2": 6, "vs1": 8}, True),  # a source at the top
        ("e32, m2", "vwadd", {"vd": 4, "vs2": 4, "vs1": 8}, False),
        ("e8, mf2", "vwadd", {"vd": 4, "vs2": 4, "vs1": 8}, False),
        ("e32, m2", "vwadd", {"vd": 2, "vs2": 8, "vs1": 8}, False),
        ("e32, m8", "vwadd", {"vd": 0, "vs2": 16, "vs1": 24}, False),
        ("e64, m1", "vwadd", {"vd": 0, "vs2": 16, "vs1": 24}, False),
        ("e16, m1", "vnarrow", {"vd": 4, "vs2": 4}, True),  # the result at the bottom
        ("e16, m1", "vnarrow", {"vd": 5, "vs2": 4}, False),
        ("e32, m1", "vnarrow", {"vd": 2, "vs2": 4}, False),
        ("e64, m8", "vturn", {"vd": 8, "vs2": 8}, True),
        ("e64, m4", "vturn", {"vd": 8, "vs2": 16}, False),
    ],
)
def test_what_is_reserved_traps(setting, name, registers, is_legal):
    word = load_isa().instruction(f"form.{name}").encode(registers)
    program = assemble(
        f"vsetvli t0, zero, {setting or 'e8, m1'}, ta, ma; .word {word}; ret", ["v", "xforms"]
    )
    fault = simulator().run(program, load_core("inorder"), [Call("subject", [])], 10).fault
    assert fault is None if is_legal else "illegal" in fault


def test_floating_point_registers_need_a_core_that_has_them():
    word = load_isa().instruction("form.sign").match
    assert fault_of(word, ["xforms"], load_core("inorder")) is None
    assert "illegal" in fault_of(word, ["xforms"], load_core("cv32e40x"))


def outcome_of(body, sim="spike", core="inorder", buffers=None):
    core, memory = load_core(core), Buffer("memory", bytes(8), writable=True)
    program = assemble(f"{body}; ret", ["xforms"], core.settings.xlen)
    calls = [Call("subject", [*each, memory]) for each in buffers or [[]]]
    return simulator(sim).run(program, core, calls, 10)


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ("li t0, 2; form.lwx t0, a0, t0", "read"),
        ("form.swpi a0, t0; form.swpi a0, t0; form.swpi a0, t0", "wrote"),
        ("addi a0, a0, 1; form.lhpi t0, a0, 0", "misaligned"),
        ("form.lsum zero", "fault"),
    ],
)
def test_an_access_is_checked_as_any_other_is(body, fault):
    assert fault in outcome_of(body).fault


def test_the_constant_time_test_sees_a_computed_address():
    def footprints(index):
        keys = [[Buffer("key", bytes([number, 0, 0, 0]))] for number in (0, 1)]
        body = f"lw t0, (a0); form.lwx t0, a1, {index}"
        return {outcome_of(body, buffers=[key]).report.calls[0].footprint for key in keys}

    assert (len(footprints("zero")), len(footprints("t0"))) == (1, 2)


def test_a_call_finds_nothing_of_use_in_the_state():
    outcome = outcome_of("form.peek a0; form.restore.total zero", buffers=[[], []])
    assert len({0, *(outcome.image.returned(call, outcome.memory) for call in (0, 1))}) == 3


@pytest.mark.parametrize(
    ("body", "why"),
    [
        ("form.three t0, t0, t0, t0", "form.three: .* and not rs3"),
        ("form.fly t0, t1, t0", "form.fly: .* and not rd"),
        ("form.twin t1, t3, t0", "form.twin: .* rd has 64"),
        ("form.lsum a0", "form.lsum: .* does not reach its memory"),
    ],
)
def test_the_rtl_refuses_by_name_what_its_port_cannot_carry(body, why):
    with pytest.raises(BadInputError, match=why):
        outcome_of(body, "rtl", "cv32e40x")


@pytest.mark.parametrize("latency", [2, 3, 8])
def test_the_model_waits_for_state_as_the_rtl_does(latency):
    core = load_core("cv32e40x", [f"custom.latency.form.push={latency}"])
    steps = "form.push t0, a0; form.push t1, a0; nop; form.peek t2; form.push t0, a0; nop; nop"
    program = assemble(f".rept 20; {steps}; .endr; ret", ["xforms"], 32)
    model, rtl = (
        simulator(sim).run(program, core, [Call("subject", [0])], 10).report.calls[0].totals.cycles
        for sim in ("spike", "rtl")
    )
    assert model == pytest.approx(rtl, rel=0.02)


@pytest.mark.parametrize("instruction", EVERY_FORM, ids=lambda each: each.mnemonic)
def test_its_example_runs(instruction):
    page = succeeds("explain", instruction.mnemonic).stdout
    assert (
        ("loaded " in page or "stored " in page)
        if instruction.access
        else "The result is the one" in page
    )
