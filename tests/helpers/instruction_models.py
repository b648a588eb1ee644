"""What each instruction should do to one element group, built on the host reference.

A model takes and returns lists of elements, which are 32-bit words unless it says otherwise.
A scalar is a list of one.
"""

import struct
from functools import reduce
from operator import xor

import snow3g
import snowv
from finite_fields import aes_column, doubled

ONES = 0xFFFFFFFF
VANISHING = snow3g._sq_box().index(0)  # the byte that SQ turns into zero


def to_bytes(words):
    return struct.pack(f"<{len(words)}I", *words)


def to_words(data):
    return list(struct.unpack(f"<{len(data) // 4}I", data))


def packed(elements, sew):
    return b"".join(element.to_bytes(sew // 8, "little") for element in elements)


def unpacked(data, sew):
    size = sew // 8
    return [int.from_bytes(data[at : at + size], "little") for at in range(0, len(data), size)]


def s1(word):
    return aes_column(*word.to_bytes(4, "little"))


def s2(word):
    return snow3g._sq_column(*word.to_bytes(4, "little"))


def part_of_s2(word, row):
    """S2 of a word whose other bytes add nothing."""
    column = [
        byte if at == row else VANISHING for at, byte in enumerate(word.to_bytes(4, "little"))
    ]
    return snow3g._sq_column(*column)


def feedback(s0, s2, s11):
    times_alpha = s0 << 8 & ONES ^ snow3g._MUL_ALPHA[s0 >> 24]
    return times_alpha ^ s2 ^ s11 >> 8 ^ snow3g._DIV_ALPHA[s11 & 0xFF]


def xors(a, b):
    return [x ^ y for x, y in zip(a, b, strict=True)]


def adds(a, b, variant):
    layout = struct.Struct("<8H" if variant == 2 else "<4I")
    pairs = zip(layout.unpack(to_bytes(a)), layout.unpack(to_bytes(b)), strict=True)
    return to_words(layout.pack(*((x + y) & (0xFFFF if variant == 2 else ONES) for x, y in pairs)))


def aes(words):
    return to_words(snowv._aes_round(to_bytes(words)))


def sigma(vs2):
    order = [0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15]
    return to_words(bytes(to_bytes(vs2)[i] for i in order))


def snowv_lfsr(vs2, vs1, variant):
    a = list(struct.unpack("<16H", to_bytes(vs2[:4] + vs1[:4])))
    b = list(struct.unpack("<16H", to_bytes(vs2[4:] + vs1[4:])))

    def halved(cell, modulus):
        return next(
            candidate
            for candidate in (cell >> 1, (cell ^ modulus) >> 1)
            if doubled(candidate, modulus) == cell
        )

    for t in range(8):
        if variant == 0:
            a.append(b[t] ^ doubled(a[t], 0x1990F) ^ a[t + 1] ^ halved(a[t + 8], 0x1990F))
            b.append(a[t] ^ doubled(b[t], 0x1C963) ^ b[t + 3] ^ halved(b[t + 8], 0x1C963))
        else:
            a.append(b[t] ^ doubled(a[t], 0x14A6D) ^ a[t + 7])
            b.append(a[t] ^ doubled(b[t], 0x1CC87) ^ b[t + 8])
    return to_words(struct.pack("<16H", *a[16:], *b[16:]))


def snowv_fsm(vd, vs2, vs1, variant):
    return sigma(adds(vs2[4:], xors(aes(vd[4:]), vs1[:4]), variant)) + aes(vs2[:4])


def snowv_xor(vd, vs2, vs1, half, variant):
    z = xors(adds(vs2[:4], vs1[4:], variant), vs2[4:])
    return xors(vd, [0] * 4 + z if half else z + [0] * 4)


def snowv_initial_lfsr(vd, vs2, vs1, variant):
    z = xors(adds(vs2[:4], vs1[4:], variant), vs2[4:])
    cells = snowv_lfsr(vd, vs1, variant)
    return xors(cells[:4], z) + cells[4:]


def uia2_horner_step(vd, vs2, vs1):
    """On bytes. It forms the whole product, and then takes the remainder by long division."""
    result = b""
    for at in (0, 8):
        total, key, block = (
            int.from_bytes(bytes(operand[at : at + 8])) for operand in (vd, vs2, vs1)
        )
        product = reduce(xor, ((total ^ block) << bit for bit in range(64) if key >> bit & 1), 0)
        while product >> 64:
            product ^= (1 << 64 | 0b11011) << product.bit_length() - 65
        result += product.to_bytes(8)
    return list(result)


def fsm(vd, vs2, vs1):
    r1, r2, r3, _ = vd
    return [s1(r1), s2(r2), (vs2[2] + r1) & ONES ^ r2, (r2 + (r3 ^ vs1[3])) & ONES]


def clmul16(vs2, vs1):
    bits = [i + j for i in range(16) for j in range(16) if vs2[0] >> i & vs1[0] >> j & 1]
    return [reduce(xor, (1 << bit for bit in bits), 0)]


def clocks(cells, registers, count, initialising=False):
    """Steps SNOW 3G as the standard does. Returns the cells, each clock's z, and R1 to R3."""
    s, z, (r1, r2, r3) = list(cells), [], registers[:3]
    for t in range(count):
        f = (s[t + 15] + r1) & ONES ^ r2
        z.append(f ^ s[t])
        r1, r2, r3 = (r2 + (r3 ^ s[t + 5])) & ONES, s1(r1), s2(r2)
        s.append(feedback(s[t], s[t + 2], s[t + 11]) ^ (f if initialising else 0))
    return s, z, [r1, r2, r3]


def swapped(words):
    return to_words(struct.pack(f">{len(words)}I", *words))


MODELS = {
    "snow.v3gfsm.vv": lambda vs2, vs1: [*clocks(vs2 + vs1, vs2, 8)[2], 0, 0, *vs1[5:]],
    "snow.v3glfsr.vv": lambda vs2, vs1: clocks(vs2 + vs1, [0] * 3, 8)[0][16:],
    "snow.v3ginit.vv": lambda vd, vs2, vs1: clocks(vd + vs2, vs1, 8, initialising=True)[0][16:],
    "snow.v3gz.vv": lambda vd, vs2, vs1: swapped(clocks(vd + vs2, vs1, 9)[1][1:]),
    "snow.v3ghash.vv": uia2_horner_step,
    "snow.vlanes1.v": lambda vs2: [s1(vs2[0])],
    "snow.vlaner.vv": lambda vd, vs2, vs1: adds(vs2 * 4, xors([s2(vd[0])], vs1) * 4, 0)[:1],
    "snow.vlanef.vv": lambda vd, vs2, vs1: xors([(vd[0] + vs2[0]) & ONES], vs1),
    "snow.vlanelfsr.vv": lambda vd, vs2, vs1: [feedback(*vd, *vs2, *vs1)],
    "snow.vlanexor.vv": lambda vd, vs2, vs1: xors(vd, swapped(xors(vs2, vs1))),
    "snow.vfsm.vv": fsm,
    "snow.vshuffle.v": lambda vs2: vs2[3:] + vs2[:3],
    "snow.vlfsr.v": lambda vd, vs2: [feedback(vd[1], vd[3], vs2[2]), *vd[1:]],
    "snow.vlfsr.vv": lambda vd, vs2, vs1: [feedback(vd[1], vd[3], vs2[2]) ^ vs1[3], *vd[1:]],
    "snow.vclmul16.vv": clmul16,
    "snow.vsvfsm.vv": snowv_fsm,
    "snow.vsvlfsr.vv": snowv_lfsr,
    "snow.vsvxor.vv": snowv_xor,
    "snow.vsvinit.vv": snowv_initial_lfsr,
    "snow.vsigma.v": sigma,
    "snow.s1word": lambda rs1: [s1(*rs1)],
    "snow.s2word": lambda rs1, rs2: xors([s2(*rs1)], rs2),
    "snow.s2byte": lambda rs1, rs2, row: xors(rs1, [part_of_s2(*rs2, row)]),
    "snow.mulalpha": lambda rs1, rs2: [feedback(*rs1, *rs2, 0)],
    "snow.divalpha": lambda rs1, rs2: [feedback(0, *rs2, *rs1)],
    "snow.swapxor": lambda rs1, rs2: xors(swapped(rs1), rs2),
    # Those of tests/data/kinds.
    "acme.radd": lambda rs1, rs2: [rs1[0] + 2 * rs2[0]],
    "acme.rrol": lambda rs1, rs2, amount: [(rs1[0] ^ rs2[0]) * (2**32 + 1) >> 32 - amount],
    "acme.racc": lambda rd, rs1, shamt: [rd[0] - rs1[0] * 2**shamt],
    "acme.rwide": lambda rs1, rs2: [rs1[0] * rs2[0] + 1],
    "acme.imul": lambda rs1, imm12: [rs1[0] * imm12],
    "acme.vmix.vx": lambda vs2, rs1: [3 * vs2[0] + rs1[0]],
    "acme.vmix.vi": lambda vs2, simm5: [3 * vs2[0] + simm5],
    "acme.vmix.vs": lambda vd, vs2: [3 * a + b for a, b in zip(vd, vs2[::-1], strict=True)],
    "acme.vwide.vx": lambda vd, vs2, rs1: [vd[0] + vs2[1] + rs1[0], vd[1] + vs2[0] + rs1[0]],
    "acme.vpick.vi": lambda vs2, uimm5: [vs2[index ^ uimm5] for index in range(32)],
    "acme.vkey.vs": lambda vs2, vs1: [b - a for a, b in zip(vs2, vs1, strict=True)],
}


def computed(instruction, operands):
    """Elements wrap around."""
    modulus = 1 << instruction.element_bits
    return [element % modulus for element in MODELS[instruction.mnemonic](**operands)]
