"""ChaCha20. The IV is RFC 8439's block counter, and then its nonce."""

import struct

MASK = 0xFFFFFFFF
QUARTERS = [
    *((0, 4, 8, 12), (1, 5, 9, 13), (2, 6, 10, 14), (3, 7, 11, 15)),
    *((0, 5, 10, 15), (1, 6, 11, 12), (2, 7, 8, 13), (3, 4, 9, 14)),
]


def _block(state: list[int]) -> bytes:
    x = list(state)
    for a, b, c, d in QUARTERS * 10:
        for total, addend, target, bits in (a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7):
            x[total] = x[total] + x[addend] & MASK
            mixed = x[target] ^ x[total]
            x[target] = (mixed << bits | mixed >> 32 - bits) & MASK
    return struct.pack("<16I", *(new + old & MASK for new, old in zip(x, state, strict=True)))


def reference(key: bytes, iv: bytes, message: bytes) -> bytes:
    state, keystream = list(struct.unpack("<16I", b"expand 32-byte k" + key + iv)), bytearray()
    while len(keystream) < len(message):
        keystream += _block(state)
        state[12] = state[12] + 1 & MASK
    return bytes(a ^ b for a, b in zip(message, keystream, strict=False))
