"""How the calling convention passes arguments and lays out structures, on RV32 and RV64."""

import struct
from collections.abc import Mapping
from functools import cache

from snowrv.workloads.calls import (
    REGISTER_ARGUMENTS,
    Buffer,
    Call,
    Memory,
    Number,
    StructArray,
    Value,
)


def _bits(value: Value | StructArray, xlen: int) -> int:
    return value.bits if isinstance(value, Number) else xlen


def _number(value: Value | StructArray, addresses: Mapping[Memory, int]) -> int:
    if isinstance(value, Memory):
        return addresses[value]
    return value.value if isinstance(value, Number) else value


@cache
def _structure(widths: tuple[int, ...]) -> struct.Struct:
    """Each field is aligned to its size, and the whole to the largest, as on a 64-bit host."""
    letters = {32: "I", 64: "Q"}
    return struct.Struct(f"@{''.join(letters[bits] for bits in widths)}0{letters[max(widths)]}")


def _row_format(array: StructArray, xlen: int) -> struct.Struct:
    return _structure(tuple(_bits(value, xlen) for value in array.rows[0]))


def size_of(memory: Memory, xlen: int) -> int:
    if isinstance(memory, Buffer):
        return len(memory)
    return len(memory.rows) * _row_format(memory, xlen).size if memory.rows else 0


def content_of(memory: Memory, addresses: Mapping[Memory, int], xlen: int) -> bytes:
    if isinstance(memory, Buffer) or not memory.rows:
        return memory.content if isinstance(memory, Buffer) else b""
    pack = _row_format(memory, xlen).pack
    return b"".join(pack(*(_number(value, addresses) for value in row)) for row in memory.rows)


def _in_float_register(value: Value | StructArray, xlen: int) -> bool:
    """RV32's convention here has none."""
    return xlen == 64 and isinstance(value, Number) and value.is_float


def float_words(call: Call, xlen: int) -> list[int]:
    """What goes into fa0 and up. A float has ones above it."""
    floats = (each for each in call.arguments if _in_float_register(each, xlen))
    return [(1 << 64) - (1 << _bits(each, xlen)) | _number(each, {}) for each in floats]


def argument_words(call: Call, addresses: Mapping[Memory, int], xlen: int) -> list[int]:
    """What goes into a0 to a7, and then onto the stack."""
    words: list[int] = []
    for value in (each for each in call.arguments if not _in_float_register(each, xlen)):
        number, bits = _number(value, addresses), _bits(value, xlen)
        if bits > xlen:
            if len(words) > REGISTER_ARGUMENTS and len(words) % 2:
                words.append(0)  # on the stack it is aligned
            words += reversed(divmod(number, 1 << xlen))
        else:  # a 32-bit argument is sign-extended, even an unsigned one
            words.append((number - (number >> bits - 1 << bits)) % (1 << xlen))
    return words
