"""How the calling convention passes arguments and lays out structures, on RV32 and RV64."""

import struct
from collections.abc import Mapping
from functools import cache

from snowrv.workloads.calls import Buffer, Call, Memory, Number, StructArray, Value

REGISTER_ARGUMENTS = 8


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


def argument_words(call: Call, addresses: Mapping[Memory, int], xlen: int) -> list[int]:
    """What goes into a0 to a7, and then onto the stack."""
    words: list[int] = []
    for value in call.arguments:
        number, bits = _number(value, addresses), _bits(value, xlen)
        if bits > xlen:
            if len(words) > REGISTER_ARGUMENTS and len(words) % 2:
                words.append(0)  # on the stack it is aligned
            words += reversed(divmod(number, 1 << xlen))
        else:  # a 32-bit argument is sign-extended, even an unsigned one
            words.append((number - (number >> bits - 1 << bits)) % (1 << xlen))
    return words
