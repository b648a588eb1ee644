"""ZUC, 128-EEA3 and 128-EIA3, a clock and a bit at a time, after 3GPP TS 35.221 and TS 35.222."""

from collections.abc import Iterator
from itertools import islice

PRIME = 2**31 - 1
WORD = 2**32 - 1
LOADING = (
    *(0x44D7, 0x26BC, 0x626B, 0x135E, 0x5789, 0x35E2, 0x7135, 0x09AF),
    *(0x4D78, 0x2F13, 0x6BC4, 0x1AF1, 0x5E26, 0x3C4D, 0x789A, 0x47AC),
)


def _s0(byte: int) -> int:
    """Three Feistel rounds on the nibbles, and a rotation."""
    left, right = divmod(byte, 16)
    left ^= int("9f0eff2a040c7539"[right], 16)
    right ^= int("8d6570c4b1eaf392"[left], 16)
    left ^= int("26a60daf33d509cd"[right], 16)
    return (16 * left + right) * 0x101 >> 3 & 0xFF


def _product(a: int, b: int) -> int:
    product = 0
    for bit in range(7, -1, -1):
        product = product << 1 ^ (product >> 7) * 0x18B ^ (b >> bit & 1) * a
    return product


def _s1(byte: int) -> int:
    """An affine map of the inverse, which is the 254th power."""
    inverse, result = 1, 0x55
    for _ in range(7):
        byte = _product(byte, byte)
        inverse = _product(inverse, byte)
    for bit, column in enumerate(bytes.fromhex("973e6dcbeeddbb77")):
        result ^= (inverse >> bit & 1) * column
    return result


S0, S1 = bytes(map(_s0, range(256))), bytes(map(_s1, range(256)))


def _mixed(word: int, rotations: tuple[int, ...]) -> int:
    doubled = word << 32 | word
    for rotation in rotations:
        word ^= doubled >> 32 - rotation & WORD
    a, b, c, d = word.to_bytes(4)
    return int.from_bytes([S0[a], S1[b], S0[c], S1[d]])


def keystream(key: bytes, iv: bytes) -> Iterator[int]:
    s = [k << 23 | d << 8 | v for k, d, v in zip(key, LOADING, iv, strict=True)]
    r1 = r2 = clock = 0
    while True:
        x0 = s[15] >> 15 << 16 | s[14] & 0xFFFF
        x1, x2, x3 = ((s[i + 2] & 0xFFFF) << 16 | s[i] >> 15 for i in (9, 5, 0))
        w, w1, w2 = (x0 ^ r1) + r2 & WORD, r1 + x1 & WORD, r2 ^ x2
        r1 = _mixed(w1 << 16 & WORD | w2 >> 16, (2, 10, 18, 24))
        r2 = _mixed(w2 << 16 & WORD | w1 >> 16, (8, 14, 22, 30))
        cell = 2**15 * s[15] + 2**17 * s[13] + 2**21 * s[10] + 2**20 * s[4] + 257 * s[0]
        if clock < 32:
            cell += w >> 1
        elif clock > 32:
            yield w ^ x3
        s = [*s[1:], cell % PRIME or PRIME]
        clock += 1


def _keystream_bytes(key: bytes, iv: bytes, words: int) -> bytes:
    return b"".join(word.to_bytes(4) for word in islice(keystream(key, iv), words))


def eea3(key: bytes, count: int, bearer: int, direction: int, text: bytes, bits: int) -> bytes:
    iv = 2 * (count.to_bytes(4) + bytes([bearer << 3 | direction << 2, 0, 0, 0]))
    size, spare = -(-bits // 8), -bits % 8
    stream = _keystream_bytes(key, iv, -(-bits // 32))
    result = int.from_bytes(text[:size]) ^ int.from_bytes(stream[:size])
    return (result >> spare << spare).to_bytes(size)


def eia3(key: bytes, count: int, bearer: int, direction: int, text: bytes, bits: int) -> bytes:
    half = count << 32 | bearer << 27
    iv = half.to_bytes(8) + (half ^ direction << 63 ^ direction << 15).to_bytes(8)
    stream = _keystream_bytes(key, iv, -(-bits // 32) + 2)

    def word_at(bit: int) -> int:
        return int.from_bytes(stream[bit // 8 : bit // 8 + 5]) >> 8 - bit % 8 & WORD

    mac = word_at(bits) ^ int.from_bytes(stream[-4:])
    for bit in range(bits):
        if text[bit // 8] << bit % 8 & 0x80:
            mac ^= word_at(bit)
    return mac.to_bytes(4)
