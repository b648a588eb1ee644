"""Calls and their buffers, and the memory image in which the harness finds them."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from snowrv.build.program import HEAP_BYTES, PAGE, STACK_BYTES, Program
from snowrv.errors import BadInputError
from snowrv.workloads.calls import MAX_ARGUMENTS, Buffer, Call, Memory, StructArray, Value, Word

ALIGNMENT = 64
_CALL = struct.Struct("<10Q")  # a function, eight arguments and the result; see harness/start.S
_IN_REGISTERS = 8
_WORD = 8


@dataclass(frozen=True)
class Image:
    start: int
    content: bytes
    addresses: dict[Memory, int]

    def read(self, buffer: Buffer, content: bytes) -> bytes:
        """The buffer's bytes in `content`, which is this image after a run."""
        offset = self.addresses[buffer] - self.start
        return content[offset : offset + len(buffer)]

    def returned(self, call_index: int, content: bytes) -> int:
        offset = _WORD + _CALL.size * (call_index + 1) - _WORD
        return int.from_bytes(content[offset : offset + _WORD], "little", signed=True)


@dataclass(frozen=True)
class ProgramMemory:
    heap: range
    stack_pointer: int


def program_memory(program: Program) -> ProgramMemory:
    """These lie above the program, and above any stack that its own start-up code sets."""
    top = max(program.end, program.symbols.get("__stack", 0))
    top += -top % PAGE
    return ProgramMemory(range(top, top + HEAP_BYTES), top + HEAP_BYTES + STACK_BYTES)


def lay_out(program: Program, calls: Sequence[Call]) -> Image:
    """An empty buffer gets the null pointer. A whole program has no image."""
    if program.is_whole:
        return Image(program_memory(program).stack_pointer + PAGE, b"", {})
    for name in sorted({call.function for call in calls} - program.symbols.keys()):
        raise BadInputError(f"the kernel does not define {name}; add it to its sources")
    start = program.symbols["harness_job"]
    end = start + _WORD + _CALL.size * len(calls)
    addresses: dict[Memory, int] = {}
    for memory in dict.fromkeys(memory for call in calls for memory in call.memory()):
        end += -end % ALIGNMENT + (memory.misalignment if isinstance(memory, Buffer) else 0)
        addresses[memory] = end if len(memory) else 0
        end += len(memory)

    def number(value: Value | StructArray) -> int:
        if isinstance(value, Memory):
            return addresses[value]
        return value.value if isinstance(value, Word) else value

    def in_register(value: Value | StructArray) -> int:
        # The calling convention sign-extends 32-bit arguments, even unsigned ones.
        negative = isinstance(value, Word) and value.value >> 31
        return number(value) | (0xFFFFFFFF << 32 if negative else 0)

    content = bytearray(end - start)
    struct.pack_into("<Q", content, 0, len(calls))
    for index, call in enumerate(calls):
        if (unused := MAX_ARGUMENTS - len(call.arguments)) < 0:
            raise BadInputError(f"{call.function} has more than {MAX_ARGUMENTS} arguments")
        words, on_stack = [*map(in_register, call.arguments), *[0] * unused], 0
        if len(call.arguments) > _IN_REGISTERS:
            content += bytes(-len(content) % _WORD)
            on_stack = start + len(content)
            content += b"".join(word.to_bytes(_WORD, "little") for word in words[_IN_REGISTERS:])
        entry = [program.symbols[call.function], *words[:_IN_REGISTERS], on_stack]
        _CALL.pack_into(content, _WORD + _CALL.size * index, *entry)
    for memory, address in addresses.items():
        if isinstance(memory, Buffer):
            packed = memory.content
        else:
            packed = b"".join(memory.row_format.pack(*map(number, row)) for row in memory.rows)
        if packed:
            content[address - start : address - start + len(packed)] = packed
    return Image(start, bytes(content), addresses)


def write_ram(path: Path, program: Program, image: Image) -> None:
    """All of memory, in whole pages from the program's first address."""
    with path.open("wb") as ram:
        for address, content in [*program.segments.items(), (image.start, image.content)]:
            ram.seek(address - program.lowest_page)
            ram.write(content)
        ram.truncate(ram.tell() + -ram.tell() % PAGE)


def read_job(path: Path, program: Program, image: Image) -> bytes:
    """The image's part of the memory that `write_ram` wrote, after a run."""
    with path.open("rb") as ram:
        ram.seek(image.start - program.lowest_page)
        return ram.read()
