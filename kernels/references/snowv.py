"""SNOW-V, its descendants, SNOW-V-GCM, NCA4 and NIA4."""

import struct
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import count, islice

from finite_fields import aes_column, doubled, multiplier, xor_bytes

_WORDS = struct.Struct("<4I")
_CELLS = struct.Struct("<8H")
_REVERSED_BITS = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


def _aes_round(s: bytes) -> bytes:
    return _WORDS.pack(*(aes_column(s[i], s[i - 11], s[i - 6], s[i - 1]) for i in (0, 4, 8, 12)))


@dataclass(frozen=True)
class Variant:
    taps: tuple[int, int]
    moduli: tuple[int, int]
    divides: bool
    t2: slice
    adders: struct.Struct


SNOW_V = Variant((1, 3), (0x1990F, 0x1C963), divides=True, t2=slice(0, 16), adders=_WORDS)
SNOW_VI = Variant((7, 8), (0x14A6D, 0x1CC87), divides=False, t2=slice(16, 32), adders=_WORDS)
SNOW_5G = replace(SNOW_VI, adders=_CELLS)


def _add(x: bytes, y: bytes, lanes: struct.Struct) -> bytes:
    pairs = list(zip(lanes.unpack(x), lanes.unpack(y), strict=True))
    return lanes.pack(*((a + b) % (1 << 128 // len(pairs)) for a, b in pairs))


def _clocked(own: bytes, other: bytes, which: int, variant: Variant) -> bytes:
    """The 32 bytes of LFSR 0 or 1 after eight clocks."""
    tap, modulus, c = variant.taps[which], variant.moduli[which], struct.unpack("<16H", own)
    fresh = [doubled(c[i], modulus) ^ c[i + tap] for i in range(8)]
    if variant.divides:
        fresh = [f ^ (h ^ modulus if h & 1 else h) >> 1 for f, h in zip(fresh, c[8:], strict=True)]
    return own[16:] + xor_bytes(_CELLS.pack(*fresh), other[:16])


def _blocks(key: bytes, iv: bytes, b_low: bytes, variant: Variant = SNOW_V) -> Iterator[bytes]:
    a, b = iv + key[:16], b_low + key[16:]
    r1 = r2 = r3 = bytes(16)
    for step in count(1):
        z = xor_bytes(_add(r1, b[16:], variant.adders), r2)
        total = _add(r2, xor_bytes(r3, a[variant.t2]), variant.adders)
        r1, r2, r3 = b"".join(total[i::4] for i in range(4)), _aes_round(r1), _aes_round(r2)
        a, b = _clocked(a, b, 0, variant), _clocked(b, a, 1, variant)
        if step > 16:
            yield z
            continue
        a = a[:16] + xor_bytes(a[16:], z)
        if step >= 15:
            r1 = xor_bytes(r1, key[:16] if step == 15 else key[16:])


def _apply(blocks: Iterator[bytes], data: bytes) -> bytes:
    return xor_bytes(data, b"".join(islice(blocks, -(-len(data) // 16)))[: len(data)])


def snowv(key: bytes, iv: bytes, data: bytes, variant: Variant = SNOW_V) -> bytes:
    return _apply(_blocks(key, iv, bytes(16), variant), data)


def snowvi(key: bytes, iv: bytes, data: bytes) -> bytes:
    return snowv(key, iv, data, SNOW_VI)


def nea4(key: bytes, iv: bytes, data: bytes) -> bytes:
    return snowv(key, iv, data, SNOW_5G)


def ghash(key: bytes, data: bytes) -> bytes:
    def polynomial(block: bytes) -> int:
        return int.from_bytes(block.translate(_REVERSED_BITS), "little")

    times_key, total = multiplier(polynomial(key), 1 << 128 | 0x87), 0
    for at in range(0, len(data), 16):
        total = times_key(total ^ polynomial(data[at : at + 16]))
    return total.to_bytes(16, "little").translate(_REVERSED_BITS)


def gcm_seal(key: bytes, iv: bytes, aad: bytes, data: bytes) -> tuple[bytes, bytes]:
    """Returns the ciphertext and the tag."""
    blocks = _blocks(key, iv, b"AlexEkd JingThom")
    hash_key, mask = next(blocks), next(blocks)
    ciphertext = _apply(blocks, data)
    padded = b"".join(part + bytes(-len(part) % 16) for part in (aad, ciphertext))
    lengths = struct.pack(">2Q", 8 * len(aad), 8 * len(data))
    return ciphertext, xor_bytes(ghash(hash_key, padded + lengths), mask)


def _polyval_multiplier(block: bytes) -> Callable[[int], int]:
    modulus, factor = 1 << 128 | 1 << 127 | 1 << 126 | 1 << 121 | 1, int.from_bytes(block, "little")
    for _ in range(128):
        factor = (factor ^ modulus if factor & 1 else factor) >> 1
    return multiplier(factor, modulus)


def nca4(key: bytes, iv: bytes, aad: bytes, data: bytes) -> tuple[bytes, bytes]:
    """Returns the ciphertext, and the tag before it is truncated."""
    blocks = _blocks(key, iv, bytes(16), SNOW_5G)
    times_h, times_q = map(_polyval_multiplier, islice(blocks, 2))
    mask, total = next(blocks), 0
    ciphertext = _apply(blocks, data)
    for part in (aad, ciphertext):
        for at in range(0, len(part), 16):
            total = times_h(total ^ int.from_bytes(part[at : at + 16], "little"))
    total = times_q(total ^ 8 * len(data) ^ 8 * len(aad) << 64)
    return ciphertext, xor_bytes(total.to_bytes(16, "little"), mask)


def nia4(key: bytes, iv: bytes, data: bytes) -> bytes:
    return nca4(key, iv, data, b"")[1]
