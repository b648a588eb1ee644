"""Speck64/128 in counter mode. Words are little-endian, and the IV's first word counts."""

import struct

MASK = 0xFFFFFFFF


def _round(x: int, y: int, key: int) -> tuple[int, int]:
    x = ((x >> 8 | x << 24) + y & MASK) ^ key
    return x, (y << 3 | y >> 29) & MASK ^ x


def reference(key: bytes, iv: bytes, message: bytes) -> bytes:
    first, *rest = struct.unpack("<4I", key)
    keys = [first]
    for i in range(26):
        rest[i % 3], following = _round(rest[i % 3], keys[-1], i)
        keys.append(following)
    counter, nonce = struct.unpack("<2I", iv)
    keystream = bytearray()
    for block in range(-(-len(message) // 8)):
        x, y = nonce, counter + block & MASK
        for round_key in keys:
            x, y = _round(x, y, round_key)
        keystream += struct.pack("<2I", y, x)
    return bytes(a ^ b for a, b in zip(message, keystream, strict=False))
