"""Random vector instructions, and how to compare their results with Spike's."""

import re
import struct
from dataclasses import dataclass, replace
from pathlib import Path

from common import every_extension, on_plain_spike

from snowrv.build.kernels import build_program
from snowrv.spec.isa.loading import load_isa
from snowrv.workloads.calls import Buffer, Call

A2, A3, A4 = 12, 13, 14
LMUL_CODES = {1 / 8: 5, 1 / 4: 6, 1 / 2: 7, 1: 0, 2: 1, 4: 2, 8: 3}
IVV, FVV, MVV, IVI, IVX, FVF, MVX = range(7)


def probe_program():
    return build_program([Path(__file__).parent / "programs/probe.S"], every_extension())


def _spikes_probe():
    return replace(probe_program(), extensions=(*every_extension(), "zfa", "zfh", "zvfh"))


@dataclass(frozen=True)
class Trial:
    word: int
    vtype: int
    vl: int
    vstart: int
    registers: bytes
    a2: int | Buffer
    a3: int
    fcsr: int = 0
    vcsr: int = 0

    def call(self):
        control = struct.pack("<5Q", self.word, self.vtype, self.vl, self.vstart, 2)
        buffers = [Buffer("v", self.registers, True), Buffer("control", control, True)]
        scalars = Buffer("scalars", struct.pack("<3Q", self.fcsr, self.vcsr, 0), True)
        return Call("probe", [*buffers, self.a2, self.a3, scalars])


@dataclass(frozen=True)
class Result:
    cause: int
    vl: int
    vstart: int
    a4: int
    scalars: tuple[int, int, int]  # fcsr, vcsr and fa4
    memory: bytes
    registers: bytes


def _word(opcode, funct6, funct3, vm, vd, vs2, vs1):
    return funct6 << 26 | vm << 25 | vs2 << 20 | vs1 << 15 | funct3 << 12 | vd << 7 | opcode


def _arithmetic(random, register, vm):
    funct6, funct3 = random.randrange(64), random.choice([IVV, MVV, IVI, IVX, MVX])
    if random.random() < 0.3:  # the rows with many meanings
        funct6 = random.choice([0x0C, 0x0E, 0x0F, 0x10, 0x12, 0x14, 0x17, 0x27])
    vd, vs2, vs1 = register(), register(), A2 if funct3 in (IVX, MVX) else register()
    if funct3 == IVI:
        vs1 = random.choice([0, 1, 3, 7, random.randrange(32)])
    if funct3 == MVV and funct6 in (0x10, 0x12, 0x14):
        vs1 = random.choice(
            [*{0x10: (0, 16, 17), 0x12: range(15), 0x14: (1, 2, 3, 16, 17)}[funct6], vs1]
        )
        vd = A4 if funct6 == 0x10 else vd
    if funct6 in (0x10, 0x14, 0x17):
        vs2 = random.choice([0, vs2])
    return _word(0x57, funct6, funct3, vm, vd, vs2, vs1)


def _floating_point(random, register, vm):
    funct6 = random.choice([random.randrange(64)] * 4 + [0x12, 0x12, 0x13, 0x10])
    funct3, vd, vs2, vs1 = random.choice([FVV, FVF]), register(), register(), register()
    if funct3 == FVF:
        vs1, vs2 = A2, random.choice([0, vs2]) if funct6 in (0x10, 0x17) else vs2
    elif funct6 in (0x10, 0x12, 0x13):
        vs1 = random.choice({0x10: [0], 0x12: range(24), 0x13: (0, 4, 5, 16)}[funct6])
        vd = A4 if funct6 == 0x10 else vd
    return _word(0x57, funct6, funct3, vm, vd, vs2, vs1)


def _zfa(random, register, vm):
    funct5, funct3, rs2, rs1 = random.choice(
        [
            (0x05, random.choice([2, 3]), A3, A2),  # fminm and fmaxm
            (0x08, random.choice([0, 1, 2, 3, 4, 7]), random.choice([4, 5]), A2),  # fround
            (0x14, random.choice([4, 5]), A3, A2),  # fleq and fltq
            (0x1E, 0, 1, random.randrange(32)),  # fli
        ]
    )
    width = random.randrange(3)
    return _word(0x53, funct5 << 1 | width >> 1, funct3, width & 1, A4, rs2, rs1)


def _float(random, bits):
    """Random bits would seldom be a special value, or small enough to convert."""
    special = [0.0, -0.0, 0.5, -2.5, float("inf"), float("-inf"), float("nan")]
    value = random.choice([random.choice(special), random.uniform(-300, 300), random.random()])
    packed = struct.pack({16: "<e", 32: "<f", 64: "<d"}[bits], value)
    return random.choice([packed, packed, random.randbytes(bits // 8)])


def _in_register(random, bits):
    """Now and then, without the ones that belong above it."""
    return int.from_bytes(
        _float(random, bits).ljust(8, random.choice([b"\xff"] * 9 + [b"\0"])), "little"
    )


def _crypto(random, register, vm):
    funct6 = random.choice([0x28, 0x29, 0x2C])
    vs1 = register() if funct6 == 0x2C else random.choice([0, 1, 2, 3, 7, 17])
    return _word(0x77, funct6, MVV, 1, register(), register(), vs1)


def _custom(random, register, vm, instruction):
    operands = {
        bits.name: A2 if bits.place == "integer" else register() for bits in instruction.registers
    }
    operands |= {bits.name: random.getrandbits(bits.width) for bits in instruction.immediates}
    return instruction.encode(operands, masked=not vm)


def _access(random, register, vm):
    pattern, fields = random.choice([0, 0, 1, 2, 3]), random.choice([1, 1, 1, 2, 3, 4, 8])
    vs2 = [random.choice([0, 0, 0, 8, 11, 16]), register(), A3, register()][pattern]
    opcode, width = random.choice([0x07, 0x27]), random.choice([0, 5, 6, 7])
    return _word(opcode, fields - 1 << 3 | pattern, width, vm, register(), vs2, A2)


def _config(random, register, vm):
    rd, rs1 = random.choice([0, A4]), random.choice([A2, A2, 0])
    if random.random() < 0.4:
        csr = random.choice([0x008, 0xC20, 0xC21, 0xC22])
        return csr << 20 | rs1 << 15 | random.choice([1, 2, 3, 5, 6, 7]) << 12 | A4 << 7 | 0x73
    form = random.choice([random.getrandbits(8), 0xC00 | random.getrandbits(8), 0x800 | A3])
    return form << 20 | rs1 << 15 | 7 << 12 | (rd if rs1 else A4) << 7 | 0x57


KINDS = {
    maker.__name__[1:]: maker
    for maker in (_arithmetic, _floating_point, _zfa, _crypto, _custom, _access, _config)
}


def random_trial(kind, vlen, random):
    grouped = kind in ("crypto", "custom")
    stateless = (each for each in load_isa().instructions if not each.in_place("state"))
    vector_instructions = [it for each in stateless if each.is_vector for it in each.at_each_sew]
    custom = [random.choice(vector_instructions)] if kind == "custom" else []
    legal_sew = custom[0].element_bits if custom else 32
    sew = legal_sew if grouped and random.random() < 0.95 else random.choice([8, 16, 32, 64])
    lmul = random.choice([lmul for lmul in [*LMUL_CODES, 1, 1, 2] if 64 * lmul >= sew])
    vlmax = int(vlen * lmul) // sew
    vl = random.choice([vlmax, random.randint(0, vlmax), random.randint(0, vlmax)])
    vstart = (
        random.randrange(vlmax) if kind not in ("crypto", "zfa") and random.random() < 0.15 else 0
    )
    if grouped and random.random() < 0.9:
        vl, vstart = vl & -(random.choice([128, 256]) // legal_sew), vstart & -(256 // legal_sew)
    pool = random.sample(range(0, 32, random.choice([1, 2, 4, 8, 8])), random.choice([2, 4]))
    word = KINDS[kind](random, lambda: random.choice(pool), int(random.random() < 0.7), *custom)
    vtype = random.choice([0, 0, 1, 2, 3]) << 6 | sew.bit_length() - 4 << 3 | LMUL_CODES[lmul]
    registers = bytearray(random.randbytes(4 * vlen))
    a2, a3 = (
        random.choice([random.getrandbits(64), random.randint(0, vlmax)]),
        random.getrandbits(8),
    )
    if kind in ("floating_point", "zfa"):
        bits = (32, 64, 16)[word >> 25 & 3] if kind == "zfa" else max(sew, 16)
        a2, a3 = _in_register(random, bits), _in_register(random, bits)
        bits = min(64, bits * random.choice([1, 1, 2]))
        registers[:] = b"".join(_float(random, bits) for _ in range(32 * vlen // bits))
    if kind == "access":
        a2, a3 = Buffer("memory", random.randbytes(8 * vlen + 320), True), random.choice([0, 8])
    if (kind == "access" and word >> 26 & 1) or (word >> 26 == 0x0C and random.random() < 0.7):
        width = 1 << max(0, (word >> 12 & 7) - 4) if kind == "access" else sew // 8
        step = 8 if kind == "access" else 1
        indices = (
            random.randrange(0, min(256, step * 2 * vlmax), step) for _ in range(vlen // width)
        )
        at = (word >> (20 if kind == "access" else 15) & 31) * vlen // 8
        content = b"".join(index.to_bytes(width, "little") for index in indices)[: 4 * vlen - at]
        registers[at : at + len(content)] = content
    rounding = random.randrange(5) << 5, random.randrange(4) << 1
    return Trial(word, vtype, vl, vstart, bytes(registers), a2, a3, *rounding)


def read_results(calls, image, memory):
    for index, call in enumerate(calls):
        registers, control, a2, _, scalars = call.arguments
        cause, _, vl, vstart, _ = struct.unpack("<5Q", image.read(control, memory))
        data = image.read(a2, memory) if isinstance(a2, Buffer) else b""
        a4 = image.returned(index, memory) % 2**64
        after = struct.unpack("<3Q", image.read(scalars, memory))
        yield Result(cause, vl, vstart, a4, after, data, image.read(registers, memory))


def on_spike(trials, vlen, scratch):
    """Each trial's result, and Spike's disassembly of it."""
    calls = [trial.call() for trial in trials]
    image, memory, log = on_plain_spike(_spikes_probe(), calls, vlen, scratch, "-l")
    texts = dict(re.findall(r"\(0x(\w{8})\) (.*)", log))
    for trial, result in zip(trials, read_results(calls, image, memory), strict=True):
        yield result, " ".join(texts[f"{trial.word:08x}"].split())


def same_text(ours, spikes):
    """Spike has the wrong sign for the immediates of vsll, vsaddu and the unsigned comparisons."""
    if re.match(r"vsll|vsaddu|vms..u", spikes):
        ours, spikes = (
            re.sub(r"-\d+", lambda n: str(int(n[0]) % 32), state) for state in (ours, spikes)
        )
    return ours == spikes


def difference(trial, ours, spikes, text):
    """Spike leaves agnostic elements as they were, and we may set them to ones."""
    for name in ("cause", "vl", "vstart", "a4", "scalars", "memory"):
        if getattr(ours, name) != getattr(spikes, name):
            return f"{name} differs: {getattr(ours, name)!r:.20}, not {getattr(spikes, name)!r:.20}"
    old, mine, theirs = (
        int.from_bytes(state.registers, "little") for state in (trial, ours, spikes)
    )
    agnostic = trial.vtype >> 6 or re.match(r"vm[sf]|vmadc|vm\w+\.mm|vlm\.", text)
    may_be_set = ~(old ^ theirs) if agnostic and not spikes.cause else 0
    return "registers differ" if (mine ^ theirs) & ~(mine & may_be_set) else None
