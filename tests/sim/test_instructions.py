"""Each custom vector instruction alone, on the unmodified spike program with the plug-in."""

import re
import struct
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random

import pytest
from common import EVERY_EXTENSION, EVERY_KIND, assemble, each_vlen, every_extension, on_plain_spike
from instruction_models import computed, packed, unpacked

from snowrv.build.kernels import build_program
from snowrv.workloads.calls import Buffer, Call

ILLEGAL_INSTRUCTION = 2
OFF, CLEAN, DIRTY = 0, 2, 3
LMUL_CODES = {0.125: 5, 0.25: 6, 0.5: 7, 1: 0, 2: 1, 4: 2, 8: 3}

REGISTERS = {"vd": 8, "vs2": 16, "vs1": 24, "rs1": 12}  # the probe's scalar is in a2

VECTOR_INSTRUCTIONS = [instruction for instruction in EVERY_KIND if instruction.is_vector]
each_instruction = pytest.mark.parametrize(
    "instruction", VECTOR_INSTRUCTIONS, ids=lambda instruction: instruction.mnemonic
)
pytestmark = pytest.mark.usefixtures("with_kinds")


@dataclass(frozen=True)
class Trial:
    registers: bytes
    fields: dict = field(default_factory=dict)
    vl: int = 0
    vstart: int = 0
    lmul: float = 2
    sew: int = 32
    agnostic: int = 0
    status: int = CLEAN
    flipped_bits: int = 0
    scalar: int = 0

    def word(self, instruction):
        return instruction.encode(REGISTERS | self.fields) ^ self.flipped_bits

    def call(self, instruction):
        vtype = self.agnostic << 6 | (self.sew.bit_length() - 4) << 3 | LMUL_CODES[self.lmul]
        control = struct.pack(
            "<5Q", self.word(instruction), vtype, self.vl, self.vstart, self.status
        )
        buffers = [Buffer("v", self.registers, True), Buffer("control", control, True)]
        return Call("probe", [*buffers, self.scalar, 0, 0])


def legal_trial(instruction, registers):
    """All of two registers, at VLEN 128."""
    sew = instruction.element_bits
    return Trial(registers, vl=256 // sew, sew=sew)


def probe(instruction, trials, vlen, scratch, extensions=None):
    """For each trial: the registers afterwards, and (mcause, mtval, vl, vstart, VS)."""
    source = Path(__file__).parents[1] / "helpers/programs/probe.S"
    program = build_program([source], extensions or every_extension())
    calls = [trial.call(instruction) for trial in trials]
    image, memory, _ = on_plain_spike(program, calls, vlen, scratch)
    after = [[image.read(buffer, memory) for buffer in call.arguments[:2]] for call in calls]
    return [(registers, struct.unpack("<5Q", control)) for registers, control in after]


def expected_registers(instruction, trial, vlen):
    before, size = unpacked(trial.registers, trial.sew), instruction.group_size
    after, mask = list(before), int.from_bytes(trial.registers[: vlen // 8], "little")
    for start in range(trial.vstart, trial.vl, size):
        if not trial.fields.get("vm", 1) and not mask >> start & 1:
            continue
        at = {
            bits.name: trial.fields[bits.name] * vlen // trial.sew
            + (0 if bits.place == "first" else start)
            for bits in instruction.registers
        }
        scalar = [trial.scalar % 2**trial.sew]
        sources = {
            bits.name: scalar if bits.place == "integer" else before[at[bits.name] :][:size]
            for bits in instruction.sources
        }
        immediates = {bits.name: trial.fields[bits.name] for bits in instruction.immediates}
        after[at["vd"] : at["vd"] + size] = computed(instruction, sources | immediates)
    return packed(after, trial.sew)


def random_trial(instruction, vlen, lmul, random):
    size = instruction.group_size
    groups, step = int(vlen * lmul) // instruction.group_bits, max(1, int(lmul))
    pool = random.sample(range(0, 32, step), random.choice([1, 2, 4]))  # a small pool overlaps
    fields = {bits.name: random.choice(pool) for bits in instruction.registers}
    for bits in instruction.sources:
        if bits.place == "integer":
            fields[bits.name] = REGISTERS[bits.name]
        elif bits.place == "first":  # it may be anywhere outside the result
            span, taken = (
                max(1, instruction.group_bits // vlen),
                range(fields["vd"], fields["vd"] + step),
            )
            fields[bits.name] = random.choice([n for n in range(0, 32, span) if n not in taken])
    fields |= {bits.name: random.choice(bits.numbers) for bits in instruction.immediates}
    if instruction.spec.maskable and fields["vd"]:
        fields["vm"] = random.getrandbits(1)
    return Trial(
        random.randbytes(4 * vlen),
        fields,
        vl=size * random.choice([groups, random.randint(0, groups)]),
        vstart=size * random.choice([0, random.randrange(groups)]),
        lmul=lmul,
        sew=instruction.element_bits,
        agnostic=random.randrange(4),
        scalar=random.getrandbits(64),
    )


@each_instruction
def test_the_manuals_example(instruction, tmp_path):
    example, registers, sew = instruction.spec.example, bytearray(4 * 256), instruction.element_bits
    for name, number in (("vd", 8), ("vs2", 16), ("vs1", 24)):
        data = packed([int(word, 16) for word in example.texts.get(name, "").split()], sew)
        registers[32 * number : 32 * number + len(data)] = data
    result = [int(word, 16) for word in example.result.split()]
    trial = Trial(bytes(registers), example.immediates, vl=len(result), sew=sew)
    trial = replace(trial, scalar=int(example.texts.get("rs1", "0"), 16))
    ((after, _),) = probe(instruction, [trial], 256, tmp_path)
    assert unpacked(after[32 * 8 :], sew)[: len(result)] == result


@each_vlen
@each_instruction
def test_random_operands_at_every_lmul_vl_and_vstart(instruction, vlen, tmp_path):
    random = Random(f"{instruction.mnemonic} {vlen}")
    least = max(instruction.group_bits / vlen, instruction.element_bits / 64)
    lmuls = [lmul for lmul in LMUL_CODES if lmul >= least]
    trials = [random_trial(instruction, vlen, lmul, random) for lmul in lmuls for _ in range(24)]
    for trial, (registers, control) in zip(
        trials, probe(instruction, trials, vlen, tmp_path), strict=True
    ):
        assert control == (0, 0, trial.vl, 0, DIRTY)
        assert registers == expected_registers(instruction, trial, vlen)


def reserved_cases(instruction, legal):
    size = instruction.group_size
    yield "VS off", replace(legal, status=OFF)
    yield "vill", replace(legal, sew=128, vl=0)
    yield "vstart past VLMAX", replace(legal, vstart=legal.vl)
    for sew in sorted({8, 16, 32, 64} - {legal.sew}):
        yield f"SEW {sew}", replace(legal, sew=sew, lmul=8, vl=16)
    for bits in instruction.registers:
        if bits.place == "vector" or (bits.place == "first" and instruction.group_bits > 128):
            yield f"odd {bits.name}", replace(legal, fields={bits.name: 3})
        if bits.place == "first":
            yield "the one group under the result", replace(legal, fields={bits.name: 8})
    for bits in instruction.immediates:
        for value in range(len(bits.numbers), 1 << bits.width):
            yield f"{bits.name} {value}", replace(legal, fields={bits.name: value})
    if instruction.mask & instruction.fields["vs1"].mask:
        yield "a vs1 field", replace(legal, flipped_bits=2 << 15)
    if instruction.spec.maskable:
        yield "masked into v0", replace(legal, fields={"vd": 0, "vm": 0})
    else:
        yield "masked", replace(legal, flipped_bits=1 << 25)
    if size > 1:
        yield "part of a group in vl", replace(legal, vl=size // 2)
        yield "part of a group in vstart", replace(legal, vstart=size // 2)
        yield "too narrow for a group", replace(legal, lmul=instruction.group_bits / 256, vl=0)


@each_instruction
def test_all_that_is_reserved_traps_and_changes_nothing(instruction, tmp_path):
    legal = legal_trial(instruction, Random(0).randbytes(4 * 128))
    cases = dict(reserved_cases(instruction, legal))
    (_, control), *results = probe(instruction, [legal, *cases.values()], 128, tmp_path)
    assert control[0] == 0
    for (name, trial), (registers, control) in zip(cases.items(), results, strict=True):
        expected = (
            ILLEGAL_INSTRUCTION,
            trial.word(instruction),
            trial.vl,
            trial.vstart,
            trial.status,
        )
        assert (control, registers) == (expected, trial.registers), name


@each_instruction
def test_it_needs_its_own_extension(instruction, tmp_path):
    others = [name for name in EVERY_EXTENSION if name != instruction.extension.name.lower()]
    ((_, control),) = probe(
        instruction, [legal_trial(instruction, bytes(4 * 128))], 128, tmp_path, others
    )
    assert control[0] == ILLEGAL_INSTRUCTION


def test_disassembly_gives_back_the_source_text(tmp_path):
    lines, sews = ["snow.vclmul16.vv v2, v4, v6, v0.t"], [32]
    for instruction in EVERY_KIND:
        names = {"vd": "v2", "vs2": "v30", "vs1": "v16", "rd": "t1", "rs1": "a7", "rs2": "s11"}
        operands = [names[bits.name] for bits in instruction.registers]
        operands += [
            str(min(bits.numbers[0], 0) or bits.numbers[-1]) for bits in instruction.immediates
        ]
        lines.append(f"{instruction.mnemonic} {', '.join(operands)}")
        sews.append(instruction.element_bits)
    pairs = zip(sews, lines, strict=True)
    body = [f"vsetvli t0, zero, e{sew}, m2, ta, ma\n{line}" for sew, line in pairs]
    program = assemble("\n".join([*body, "ret"]), every_extension())
    _, _, log = on_plain_spike(program, [Call("subject", [])], 128, tmp_path, "-l")
    assert re.findall(r"\) ((?:snow|acme)\..*)", log) == lines


def test_the_commit_log_shows_every_register_of_a_group(tmp_path):
    program = assemble("vsetivli zero, 8, e32, m2, ta, ma; snow.vsvfsm.vv v2, v4, v6, 0; ret")
    _, _, log = on_plain_spike(program, [Call("subject", [])], 128, tmp_path, "--log-commits")
    (line,) = [line for line in log.splitlines() if "(0x0243212b)" in line]
    assert "e32 m2 l8" in line
    # An AES round of zeros gives 0x63 in every byte, and so both halves do.
    assert re.findall(r" (v\d+) +0x(\w+)", line) == [("v2", "63" * 16), ("v3", "63" * 16)]
