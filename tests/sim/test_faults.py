"""A kernel that misbehaves is reported with its address and symbol, and gives no figure."""

import re
from dataclasses import replace

import pytest
from common import assemble, core_with

from snowrv.errors import BadInputError, WrongResultError
from snowrv.measure.known_answers import first_problems
from snowrv.measure.point import Point
from snowrv.measure.timed_call import measure
from snowrv.sim.registry import simulator
from snowrv.support import paths
from snowrv.workloads.calls import Buffer, Call, Placement
from snowrv.workloads.catalogue import find_kernel

E8 = "vsetivli zero, 17, e8, m1, ta, ma"


def outcome_of(body, extensions=("v", "xsnowsdr"), secret=0):
    buffers = [Buffer("output", bytes(16), writable=True), Buffer("input", bytes(16))]
    calls = [Call("subject", [*buffers, secret])]
    return simulator().run(assemble(f"{body}; ret", extensions), core_with(256), calls, 200)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("nop; unimp", r"trapped \(illegal instruction.* at 0x8\w+ <subject\+0x2>"),
        ("lw t0, 2(a0)", r"trapped \(misaligned load, mtval 0x8\w+2\)"),
        ("vsetivli zero, 1, e32, m1, ta, ma; addi a0, a0, 1; vse32.v v1, (a0)", "misaligned store"),
        ("ld t0, (zero)", "load access fault"),
        ("ecall", "environment call"),
        ("csrr t0, 0x7ff", "illegal instruction"),
        (f"{E8}; snow.vfsm.vv v1, v2, v3", r"illegal instruction.*: snow.vfsm.vv v1, v2, v3"),
        ("vsetivli zero, 8, e32, m1, ta, ma; snow.vsigma.v v1, v2", "illegal instruction"),
        ("nop; 1: j 1b", r"did not end within [\d,]+ instructions.* <subject\+0x2>"),
        ("jr zero", r"jumped out of the program, to 0x0, at 0x8\w+ <subject\+0x0>"),
        ("csrw mepc, t0", r"privileged .* at 0x8\w+ <subject\+0x0>: csrw"),
        ("wfi", "privileged"),
        ("rdcycle t0", "illegal"),
        ("vadd.vv v1, v2, v3", "illegal instruction"),  # vtype is not handed down
        ("amoadd.w t0, t1, (a1)", "wrote memory .* of input"),
        ("lbu t0, 16(a1)", r"read memory that is not its own.*offset 16 of input, 16 bytes"),
        ("sb t0, -1(a0)", r"wrote memory that is not its own.*offset -1 of output"),
        ("sb t0, (a1)", "wrote memory .* of input"),
        (f"{E8}; vle8.v v1, (a1)", "read memory"),
        (f"{E8}; li t0, 1; vsse8.v v1, (a0), t0", "wrote memory .*offset 16"),
        (f"{E8}; vid.v v2; vluxei8.v v1, (a1), v2", "read memory .*offset 16"),
        ("sd t0, -8(sp)", "wrote memory"),
        (".pushsection .bss; 1: .dword 0; .popsection; sd t0, 1b, t1", "wrote memory"),
        ("li s3, 5", "returned without restoring x19"),
        ("li s3, 0", r"returned without restoring x19 \(s3\)"),
        ("fmv.d.x fs4, zero", r"returned without restoring f20 \(fs4\)"),
        ("fmv.s fs11, fs11", r"returned without restoring f27 \(fs11\)"),
    ],
)
def test_fault(body, message):
    assert re.search(f"^subject .*({message})", outcome_of(body).fault)


@pytest.mark.parametrize(("policy", "tail"), [("tu", b"\x07"), ("ta", b"\xff")])
def test_an_agnostic_tail_cannot_be_relied_on(policy, tail):
    fill = "vsetivli zero, 16, e8, m1, tu, ma"
    body = f"{fill}; vmv.v.i v1, 7; vsetivli zero, 5, e8, m1, {policy}, ma; vmv.v.i v1, 1"
    outcome = outcome_of(f"{body}; {fill}; vse8.v v1, (a0)")
    assert (
        outcome.image.read(outcome.calls[0].arguments[0], outcome.memory) == b"\1" * 5 + tail * 11
    )


def stored(body, extensions=("v",)):
    """The first 16 bytes of v1, which starts as sevens, after `body`. v0 masks the odd elements."""
    whole = "vsetivli zero, 16, e8, m1, tu, mu"
    start = f"{whole}; vmv.v.i v1, 7; vmv.v.i v2, 1; li t0, 0x55; vmv.v.x v0, t0"
    outcome = outcome_of(f"{start}; {body}; {whole}; vse8.v v1, (a0)", extensions)
    assert outcome.fault is None
    return outcome.image.read(outcome.calls[0].arguments[0], outcome.memory).hex()


@pytest.mark.parametrize(
    ("policy", "body", "expected"),
    [
        ("tu, mu", "vadd.vv v1, v2, v2, v0.t", "02070207" + "07" * 12),
        ("tu, ma", "vadd.vv v1, v2, v2, v0.t", "02ff02ff" + "07" * 12),
        ("tu, ma", "vle8.v v1, (a1), v0.t", "00ff00ff" + "07" * 12),
        ("tu, ma", "vmerge.vvm v1, v1, v2, v0", "01070107" + "07" * 12),  # v0 is data here
        ("tu, ma", "vslideup.vi v1, v2, 2, v0.t", "070701ff" + "07" * 12),
        ("tu, ma", "vmv.v.i v0, 2; vredsum.vs v1, v2, v2, v0.t", "02" + "07" * 15),
        ("tu, ma", "vmsne.vv v0, v2, v2, v0.t; vmv1r.v v1, v0", "fa" + "ff" * 15),
        ("tu, mu", "vmsne.vv v1, v2, v2", "f0" + "ff" * 15),  # a mask's tail is always agnostic
        ("ta, ma", "vcompress.vm v1, v2, v0", "0101" + "ff" * 14),
    ],
)
def test_nor_can_agnostic_masked_off_elements(policy, body, expected):
    assert stored(f"vsetivli zero, 4, e8, m1, {policy}; {body}") == expected


def test_nor_can_those_of_a_custom_instruction():
    body = "vsetivli zero, 4, e32, m1, tu, ma; snow.vclmul16.vv v1, v2, v2, v0.t"
    assert stored(body, ("v", "xsnowsdr")) == "01000100ffffffff" * 2


@pytest.mark.parametrize(
    ("extensions", "lengths"),
    [
        (["v"], [32, 17, 22, 32, 32]),
        (["v", "zvkned"], [32, 20, 24, 32, 32]),
        (["v", "xsnowv"], [32, 24, 24, 32, 32]),
    ],
)
def test_the_shortest_vl_is_half_of_avl_in_whole_element_groups(extensions, lengths):
    program = assemble("vsetvli a0, a0, e8, m1, ta, ma; ret", extensions)
    calls = [
        Call("subject", [avl], returns=vl, shortest_vl=True)
        for avl, vl in zip([32, 33, 43, 63, 64], lengths, strict=True)
    ]
    assert list(simulator().run(program, core_with(256), calls, 1).mismatches()) == []


E64 = "vsetivli zero, 1, e64, m1, ta, ma"


@pytest.mark.parametrize(
    ("read", "write"),
    [
        ("addi sp, sp, -16; ld a0, (sp)", "sd t0, (sp); addi sp, sp, 16"),
        ("li t1, 200000; sub sp, sp, t1; ld a0, (sp)", "sd t0, (sp); add sp, sp, t1"),
        ("fmv.x.d a0, ft9", "fmv.d.x ft9, t0"),
        ("mv a0, t6", "mv t6, t0"),
        (f"{E64}; vmv.x.s a0, v31", "vmv.s.x v31, t0"),
        ("csrr a0, vl", "vsetvli zero, t0, e8, m1, ta, ma"),
        ("csrr a0, fflags", "csrw fflags, t0"),
        ("csrr a0, vxrm", "csrw vxrm, t0"),
        ("mv t1, a0; ld a0, (t1)", "sd t0, (t1)"),  # a buffer that is only an output
    ],
)
def test_a_call_finds_nothing_that_the_last_one_left(read, write):
    call = Call("subject", [Placement().result("mac", bytes(8))])
    outcome = simulator().run(
        assemble(f"{read}; li t0, 3; {write}; ret"), core_with(256), [call] * 2, 1
    )
    assert outcome.fault is None
    assert outcome.image.returned(1, outcome.memory) != 3


@pytest.mark.parametrize("count", [8, 9, 16])
def test_arguments_past_the_eighth_are_on_the_stack(count):
    last = "mv a0, a7" if count == 8 else f"ld a0, {8 * (count - 9)}(sp)"
    calls = [
        Call("subject", range(first, first + count), first + count - 1) for first in (100, 200)
    ]
    outcome = simulator().run(assemble(f"{last}; ret"), core_with(256), calls, 1)
    assert (outcome.fault, list(outcome.mismatches())) == (None, [])


def test_a_seventeenth_argument_is_refused():
    with pytest.raises(BadInputError, match="more than 16 arguments"):
        simulator().run(assemble("ret"), core_with(256), [Call("subject", range(17))], 1)


def test_masked_off_elements_are_not_accesses():
    body = f"{E8}; vid.v v2; vmsleu.vi v0, v2, 15; vle8.v v1, (a1), v0.t; vse8.v v1, (a0), v0.t"
    assert outcome_of(body).fault is None


@pytest.mark.parametrize(
    ("body", "leaks"),
    [
        ("mul t0, a2, a2; sd t0, (a0)", False),
        ("beqz a2, 1f; nop; 1:", True),
        ("add a1, a1, a2; lbu t0, (a1)", True),
        (f"{E8}; vmv.v.x v2, a2; vrgather.vv v1, v2, v3", False),
        (f"{E8}; vmv.v.x v3, a2; vrgather.vv v1, v2, v3", True),
        (f"{E8}; vslidedown.vx v1, v2, a2", True),
        ("vsetvli zero, a2, e8, m1, ta, ma; vadd.vv v1, v2, v3", True),
    ],
)
def test_the_footprint_sees_what_a_secret_steers(body, leaks):
    first, second = (outcome_of(body, secret=index).report.calls[0].footprint for index in (0, 1))
    assert (first != second) == leaks


def altered(tmp_path, old, new):
    kernel = find_kernel("snowv", "snow-c-serial")  # whose single call and batch both use that file
    text = (paths.KERNELS / "snowv/snowv.c").read_text()
    assert old in text
    (tmp_path / "altered.c").write_text(
        text.replace('"snowv.h"', '"snowv/snowv.h"').replace(old, new)
    )
    sources = [
        tmp_path / "altered.c" if source.name == "snowv.c" else source for source in kernel.sources
    ]
    return replace(kernel, sources=tuple(sources))


XOR_CALL = "snow_snowv_xor(&state, in, out, bytes);"


@pytest.mark.parametrize("in_place", [True, False])
@pytest.mark.parametrize("streams", [1, 3])
def test_a_wrong_last_byte_gives_no_figure(tmp_path, in_place, streams):
    kernel = altered(tmp_path, XOR_CALL, XOR_CALL.replace("bytes", "bytes - 1"))
    with pytest.raises(WrongResultError, match="output differs from byte 99"):
        measure(Point(kernel, core_with(256), 100, streams, in_place=in_place))


def test_a_fault_in_one_trial_does_not_hide_the_others(tmp_path):
    kernel = altered(tmp_path, XOR_CALL, f"if (bytes == 2) __builtin_trap(); {XOR_CALL}")
    key, iv = Buffer("key", bytes(32)), Buffer("iv", bytes(16))

    def trial(expected):
        text = Buffer("output", bytes(len(expected)), True, expected)
        return [Call("snow_snowv", [key, iv, text, text, len(expected)])]

    # SNOW-V's first published keystream starts 69 ca 6d.
    trials = [trial(b"\x69"), trial(b"\x69\xca"), trial(b"\x69\xca\x6d"), trial(b"\x68")]
    good, trapped, also_good, wrong = first_problems(kernel, core_with(256), trials)
    assert (good, also_good) == (None, None)
    assert "trapped" in trapped
    assert "got 69, expected 68" in wrong


@pytest.mark.parametrize("warm", [True, False])
@pytest.mark.parametrize("streams", [1, 3])
def test_a_kernel_may_not_write_its_key(tmp_path, warm, streams):
    kernel = altered(tmp_path, XOR_CALL, f"*(volatile uint8_t*)key = key[0]; {XOR_CALL}")
    with pytest.raises(WrongResultError, match=r"wrote memory .*offset 0 of key"):
        measure(Point(kernel, core_with(256), 100, streams, warm))
