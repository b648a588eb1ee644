"""Calls and their buffers, and the memory image in which the harness finds them."""

import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from snowrv.errors import BadInputError
from snowrv.toolchain.program import Program

ALIGNMENT = 64
_CALL = struct.Struct("<10Q")  # a function, eight arguments and the result; see harness/start.S
_WORD = 8
_PAGE = 4096


@dataclass(frozen=True, eq=False)
class Buffer:
    """Calls that name the same Buffer object share its memory."""

    label: str
    content: bytes
    writable: bool = False
    expected: bytes | None = None  # its last bytes, or all of them, after the last call
    misalignment: int = 0

    def __len__(self) -> int:
        return len(self.content)


@dataclass(frozen=True)
class Word:
    """A uint32_t argument. Any other integer is 64 bits wide."""

    value: int


Value = int | Word | Buffer


@dataclass(frozen=True, eq=False)
class Table:
    """An array of C structs."""

    rows: Sequence[Sequence[Value]]

    @property
    def row_format(self) -> struct.Struct:
        fields = "".join("I" if isinstance(value, Word) else "Q" for value in self.rows[0])
        return struct.Struct(f"@{fields}0Q")  # a 64-bit host pads as RV64 does

    def __len__(self) -> int:
        return len(self.rows) * self.row_format.size if self.rows else 0


Memory = Buffer | Table


@dataclass(frozen=True)
class Stretch:
    """`count` instructions of a call, starting `skip` after it first reaches `start`."""

    start: int  # an address
    skip: int
    count: int


@dataclass(frozen=True)
class Call:
    function: str
    arguments: Sequence[Value | Table]
    returns: int | None = None
    profiled: bool = False
    traced: Stretch | None = None

    def memory(self) -> Iterator[Memory]:
        for argument in self.arguments:
            if isinstance(argument, Table):
                yield from (it for row in argument.rows for it in row if isinstance(it, Buffer))
            if isinstance(argument, Memory):
                yield argument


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


def lay_out(program: Program, calls: Sequence[Call]) -> Image:
    """An empty buffer gets the null pointer."""
    for name in sorted({call.function for call in calls} - program.symbols.keys()):
        raise BadInputError(f"the kernel does not define {name}; add it to its sources")
    start = program.symbols["harness_job"]
    end = start + _WORD + _CALL.size * len(calls)
    addresses: dict[Memory, int] = {}
    for memory in dict.fromkeys(memory for call in calls for memory in call.memory()):
        end += -end % ALIGNMENT + (memory.misalignment if isinstance(memory, Buffer) else 0)
        addresses[memory] = end if len(memory) else 0
        end += len(memory)

    def number(value: Value | Table) -> int:
        if isinstance(value, Memory):
            return addresses[value]
        return value.value if isinstance(value, Word) else value

    def in_register(value: Value | Table) -> int:
        # The calling convention sign-extends 32-bit arguments, even unsigned ones.
        negative = isinstance(value, Word) and value.value >> 31
        return number(value) | (0xFFFFFFFF << 32 if negative else 0)

    content = bytearray(end - start)
    struct.pack_into("<Q", content, 0, len(calls))
    for index, call in enumerate(calls):
        words = [program.symbols[call.function], *map(in_register, call.arguments)]
        _CALL.pack_into(content, _WORD + _CALL.size * index, *words, *[0] * (10 - len(words)))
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
            ram.seek(address - program.text.start)
            ram.write(content)
        ram.truncate(ram.tell() + -ram.tell() % _PAGE)


def read_job(path: Path, program: Program, image: Image) -> bytes:
    """The image's part of the memory that `write_ram` wrote, after a run."""
    with path.open("rb") as ram:
        ram.seek(image.start - program.text.start)
        return ram.read()
