"""Binary fields, and the S-box layer that both ciphers build from them."""

from collections.abc import Callable, Sequence


def doubled(value: int, modulus: int) -> int:
    return min(value << 1, value << 1 ^ modulus)


def span(basis: Sequence[int]) -> list[int]:
    """Entry i is the XOR of basis[b] over the set bits b of i."""
    table = [0]
    for vector in basis:
        table += [entry ^ vector for entry in table]
    return table


def multiplier(factor: int, modulus: int) -> Callable[[int], int]:
    """Multiplication by a fixed element, in a field of a whole number of bytes."""
    size = modulus.bit_length() // 8
    shifted = [factor]
    while len(shifted) < 8 * size:
        shifted.append(doubled(shifted[-1], modulus))
    tables = [span(shifted[at : at + 8]) for at in range(0, 8 * size, 8)]

    def multiply(value: int) -> int:
        product = 0
        for table, byte in zip(tables, value.to_bytes(size, "little"), strict=True):
            product ^= table[byte]
        return product

    return multiply


def powers(generator: int, modulus: int) -> list[int]:
    """The 255 powers of a generator of GF(2^8)."""
    step, found = multiplier(generator, modulus), [1]
    while len(found) < 255:
        found.append(step(found[-1]))
    assert len(set(found)) == 255, "not a generator"
    return found


def aes_sbox() -> list[int]:
    cycle = powers(3, 0x11B)
    affine = span([(0x1F1F << bit) >> 8 & 0xFF for bit in range(8)])
    inverse = {0: 0} | {value: cycle[-log] for log, value in enumerate(cycle)}
    return [affine[inverse[x]] ^ 0x63 for x in range(256)]


def column_mixer(sbox: Sequence[int], modulus: int) -> Callable[[int, int, int, int], int]:
    """Substitutes and mixes four bytes, lowest first, into a word."""
    twice = [doubled(s, modulus) for s in sbox]
    t0, t1, t2, t3 = (
        [
            int.from_bytes((2 * bytes([d, s, s, d ^ s]))[4 - row : 8 - row], "little")
            for s, d in zip(sbox, twice, strict=True)
        ]
        for row in range(4)
    )
    return lambda b0, b1, b2, b3: t0[b0] ^ t1[b1] ^ t2[b2] ^ t3[b3]


def xor_bytes(a: bytes, b: bytes) -> bytes:
    return (int.from_bytes(a) ^ int.from_bytes(b)).to_bytes(len(a))


aes_column = column_mixer(aes_sbox(), 0x11B)
