"""Calls and their buffers, and the memory image in which the harness finds them."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from snowrv.build.program import (
    GUARD_BYTES,
    HEAP_BYTES,
    PAGE,
    STACK_BYTES,
    SURROUNDING_BYTES,
    Program,
)
from snowrv.errors import BadInputError
from snowrv.sim.abi import argument_words, content_of, float_words, size_of
from snowrv.workloads.calls import MAX_ARGUMENTS, REGISTER_ARGUMENTS, Buffer, Call, Memory

ALIGNMENT = 64
_CALL = struct.Struct("<10Q")  # a function, eight arguments and the result; see harness/start.S
_WORD = 8
_STACKED_BYTES = _WORD * (MAX_ARGUMENTS - REGISTER_ARGUMENTS)


@dataclass(frozen=True)
class Image:
    start: int
    content: bytes
    addresses: dict[Memory, int]
    xlen: int

    def read(self, buffer: Buffer, content: bytes) -> bytes:
        """The buffer's bytes in `content`, which is this image after a run."""
        offset = self.addresses[buffer] - self.start
        return content[offset : offset + len(buffer)]

    def result(self, call_index: int, content: bytes) -> bytes:
        offset = _CALL.size * (call_index + 1)
        return content[offset : offset + _WORD]

    def returned(self, call_index: int, content: bytes) -> int:
        word = self.result(call_index, content)[: self.xlen // 8]
        return int.from_bytes(word, "little", signed=True)


@dataclass(frozen=True)
class ProgramMemory:
    heap: range
    guard: range
    stack_pointer: int


def program_memory(program: Program) -> ProgramMemory:
    heap = range(program.heap_start, program.heap_start + HEAP_BYTES)
    guard = range(heap.stop, heap.stop + GUARD_BYTES)
    return ProgramMemory(heap, guard, guard.stop + STACK_BYTES)


def lay_out(program: Program, calls: Sequence[Call]) -> Image:
    """An empty buffer gets the null pointer. A whole program has no image."""
    if program.is_whole:
        return Image(program.heap_start + SURROUNDING_BYTES, b"", {}, program.xlen)
    for name in sorted({call.function for call in calls} - program.symbols.keys()):
        raise BadInputError(f"the kernel does not define {name}; add it to its sources")
    start = program.symbols["harness_job"]
    end = start + _WORD + _CALL.size * len(calls)
    addresses: dict[Memory, int] = {}
    xlen = program.xlen
    for memory in dict.fromkeys(memory for call in calls for memory in call.memory()):
        end += -end % ALIGNMENT + (memory.misalignment if isinstance(memory, Buffer) else 0)
        size = size_of(memory, xlen)
        addresses[memory] = end if size else 0
        end += size

    content = bytearray(end - start)
    struct.pack_into("<Q", content, 0, len(calls))
    for index, call in enumerate(calls):
        words, on_stack = argument_words(call, addresses, xlen), 0
        stacked = b"".join(
            word.to_bytes(xlen // 8, "little") for word in words[REGISTER_ARGUMENTS:]
        )
        if len(stacked) > _STACKED_BYTES:
            raise BadInputError(f"{call.function} has more than {MAX_ARGUMENTS} arguments")
        if stacked:
            content += bytes(-len(content) % _WORD)
            on_stack = start + len(content)
            content += stacked.ljust(_STACKED_BYTES, b"\0")
        floats = float_words(call, xlen)[::-1]  # the harness takes these from the last registers
        in_registers = [*words, *[0] * REGISTER_ARGUMENTS][
            : REGISTER_ARGUMENTS - len(floats)
        ] + floats
        entry = [program.symbols[call.function], *in_registers, on_stack]
        _CALL.pack_into(content, _WORD + _CALL.size * index, *entry)
    for memory, address in addresses.items():
        if packed := content_of(memory, addresses, xlen):
            content[address - start : address - start + len(packed)] = packed
    return Image(start, bytes(content), addresses, xlen)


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
