"""SNOW 3G, UEA2 and UIA2."""

import struct
from collections import deque
from collections.abc import Iterator
from itertools import count as forever
from itertools import islice

from finite_fields import (
    aes_column,
    column_mixer,
    multiplier,
    powers,
    span,
    xor_bytes,
)

_ONES = 0xFFFFFFFF


def _sq_box() -> list[int]:
    box = [0x25] * 256
    cycle = powers(2, 0x169)
    for log, x in enumerate(cycle):
        for exponent in (1, 9, 13, 15, 33, 41, 45, 47, 49):
            box[x] ^= cycle[log * exponent % 255]
    return box


def _beta_table(*exponents: int) -> list[int]:
    beta = powers(2, 0x1A9)
    return span(
        [int.from_bytes(bytes(beta[(e + bit) % 255] for e in exponents)) for bit in range(8)]
    )


_sq_column = column_mixer(_sq_box(), 0x169)
_MUL_ALPHA = _beta_table(23, 245, 48, 239)
_DIV_ALPHA = _beta_table(16, 39, 6, 64)


def _words(key: bytes, iv: bytes) -> Iterator[int]:
    k3, k2, k1, k0 = struct.unpack(">4I", key)
    iv3, iv2, iv1, iv0 = struct.unpack(">4I", iv)
    n0, n1, n2, n3 = (k ^ _ONES for k in (k0, k1, k2, k3))
    cells = [n0, n1, n2, n3, k0, k1, k2, k3, n0, n1 ^ iv3, n2 ^ iv2, n3, k0 ^ iv1, k1, k2, k3 ^ iv0]
    s = deque(cells, maxlen=16)
    r1 = r2 = r3 = 0
    for clock in forever():
        f = (s[15] + r1) & _ONES ^ r2
        r1, r2, r3 = (
            (r2 + (r3 ^ s[5])) & _ONES,
            aes_column(*r1.to_bytes(4, "little")),
            _sq_column(*r2.to_bytes(4, "little")),
        )
        if clock > 32:
            yield f ^ s[0]
        v = (
            s[0] << 8 & _ONES
            ^ _MUL_ALPHA[s[0] >> 24]
            ^ s[2]
            ^ s[11] >> 8
            ^ _DIV_ALPHA[s[11] & 0xFF]
        )
        s.append(v ^ f if clock < 32 else v)


def keystream(key: bytes, iv: bytes, size: int) -> bytes:
    """The key and IV are in the order that UEA2 takes them."""
    words = -(-size // 4)
    return struct.pack(f">{words}I", *islice(_words(key, iv), words))[:size]


def _leading_bits(data: bytes, bits: int) -> bytes:
    size, spare = -(-bits // 8), -bits % 8
    return (int.from_bytes(data[:size]) >> spare << spare).to_bytes(size)


def uea2(key: bytes, count: int, bearer: int, direction: int, data: bytes, bits: int) -> bytes:
    iv = 2 * struct.pack(">2I", count, bearer << 27 | direction << 26)
    return _leading_bits(xor_bytes(data, keystream(key, iv, len(data))), bits)


def uia2(key: bytes, count: int, fresh: int, direction: int, data: bytes, bits: int) -> bytes:
    iv = struct.pack(">4I", count, fresh, count ^ direction << 31, fresh ^ direction << 15)
    p, q, pad = struct.unpack(">QQI", keystream(key, iv, 20))
    times_p, times_q = (multiplier(factor, 1 << 64 | 0x1B) for factor in (p, q))
    message = _leading_bits(data, bits)
    total = 0
    for (block,) in struct.iter_unpack(">Q", message + bytes(-len(message) % 8)):
        total = times_p(total ^ block)
    return struct.pack(">I", times_q(total ^ bits) >> 32 ^ pad)


def pdcp(
    key: bytes,
    integrity_key: bytes,
    count: int,
    bearer: int,
    direction: int,
    header: bytes,
    payload: bytes,
) -> bytes:
    """Returns the enciphered payload and MAC."""
    packet = header + payload
    text = payload + uia2(integrity_key, count, bearer << 27, direction, packet, 8 * len(packet))
    return uea2(key, count, bearer, direction, text, 8 * len(text))
