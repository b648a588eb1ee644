"""A call of a C function, and the memory that it is given."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from snowrv.workloads.elements import Elements
from snowrv.workloads.invocation import Invocation
from snowrv.workloads.program_folder import ProgramFolder

REGISTER_ARGUMENTS = 8
MAX_ARGUMENTS = 16  # the others go on the stack


@dataclass(frozen=True, eq=False)
class Buffer:
    """Calls that name the same Buffer object share its memory."""

    label: str
    content: bytes
    writable: bool = False
    expected: bytes | None = None  # its last bytes, or all of them, after the last call
    misalignment: int = 0
    blank: bool = False  # it holds nothing of an earlier call's when a call begins
    elements: Elements | None = None  # if it is compared as numbers, and not as bytes

    def __len__(self) -> int:
        return len(self.content)


@dataclass(frozen=True)
class Number:
    """An argument of 32 or 64 bits, as those bits. A plain int is a size_t."""

    value: int
    bits: int
    is_float: bool = False


Value = int | Number | Buffer


@dataclass(frozen=True, eq=False)
class StructArray:
    rows: Sequence[Sequence[Value]]


Memory = Buffer | StructArray


@dataclass(frozen=True)
class Window:
    """`count` instructions of a call, starting `skip` after it first reaches `start`."""

    start: int  # an address, or 0 for wherever the call starts
    skip: int
    count: int


@dataclass(frozen=True)
class Call:
    function: str
    arguments: Sequence[Value | StructArray]
    returns: int | None = None
    result: Buffer | None = None  # the same, for a typed one
    overwrites: Collection[Buffer] = ()  # those that other calls may only read
    shortest_vl: bool = False  # vsetvli gives the least that RVV allows, and not the most
    profiled: bool = False
    stalls_profiled: bool = False  # each instruction's, by cause
    watched: bool = False  # the operands of instructions whose time may depend on them
    traced: Window | None = None
    waveform: Path | None = None  # where a simulator of signals writes the last call's
    sampled: Collection[str] = ()  # the mnemonics whose operands are reported
    invocation: Invocation | None = None  # these two are a whole program's
    folder: ProgramFolder | None = None

    def memory(self) -> Iterator[Memory]:
        for argument in self.arguments:
            if isinstance(argument, StructArray):
                values = (value for row in argument.rows for value in row)
                yield from (value for value in values if isinstance(value, Buffer))
            if isinstance(argument, Memory):
                yield argument


@dataclass(frozen=True)
class Placement:
    """Where a call's buffers lie: their distance past a 64-byte boundary."""

    in_place: bool = True
    input_offset: int = 0
    output_offset: int = 0

    def __str__(self) -> str:
        sharing = "in place" if self.in_place else "out of place"
        return (
            f"{sharing}, {'misaligned' if self.input_offset or self.output_offset else 'aligned'}"
        )

    def source(self, label: str, content: bytes) -> Buffer:
        return Buffer(label, content, misalignment=self.input_offset)

    def result(self, label: str, expected: bytes, lead: int = 0) -> Buffer:
        """Its first `lead` bytes are not checked."""
        ones = b"\xff" * (lead + len(expected))
        return Buffer(label, ones, True, expected, self.output_offset, blank=True)

    def text(self, content: bytes, expected: bytes) -> tuple[Buffer, Buffer]:
        """The input and the output of a cipher. The output may be the longer."""
        if self.in_place:
            shared = content.ljust(len(expected), b"\xff")
            return (Buffer("output", shared, True, expected, self.input_offset),) * 2
        lead = max(0, len(content) - len(expected))
        return self.source("input", content), self.result("output", expected, lead)

    def locked(self, content: bytes) -> tuple[Buffer, Buffer]:
        """The same, for a call that must leave its output alone."""
        source = self.source("input", content)
        return source, source if self.in_place else self.source("output", bytes(len(content)))


PLACEMENTS = (Placement(), Placement(in_place=False, input_offset=1, output_offset=3))
