"""A static ELF, as the simulators need it."""

import hashlib
from bisect import bisect_right
from dataclasses import dataclass
from functools import cache, cached_property
from io import BytesIO
from pathlib import Path

from elftools.elf.constants import P_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection
from pydantic import BaseModel

from snowrv.build.functions import Function, functions_in
from snowrv.build.inline_vsetvli import MARK
from snowrv.spec.isa.model import Instruction, Isa

PAGE = 4096
# Above a whole program lie its heap, a gap in which an overflow traps, its stack and its arguments.
HEAP_BYTES, GUARD_BYTES, STACK_BYTES, ARGUMENT_BYTES = 256 << 20, 120 << 20, 8 << 20, 2 << 20
SURROUNDING_BYTES = HEAP_BYTES + GUARD_BYTES + STACK_BYTES + ARGUMENT_BYTES
MAX_SPAN_BYTES, MAX_ELF_BYTES = 4 << 30, 256 << 20


class Replacement(BaseModel, frozen=True):
    """Where the compiler has selected an instruction."""

    file: str
    line: int
    instruction: str
    count: int  # of its copies in the code


@dataclass(frozen=True, eq=False)
class Program:
    elf: Path
    content: bytes  # the ELF's, for a machine that lacks the file
    isa: Isa
    sha256: str
    extensions: tuple[str, ...]
    compiler: str
    flags: tuple[str, ...]
    segments: dict[int, bytes]  # by the address at which each is loaded
    xlen: int
    entry: int
    end: int  # of all that it occupies when it runs
    text: range
    symbols: dict[str, int]
    functions: tuple[Function, ...]  # by address
    variables: dict[str, range]
    inline_vsetvli: frozenset[int]  # the addresses of those that a stock compiler has cost it
    headers: tuple[int, int, int]  # the address, size and count of its program headers, for glibc
    timed: tuple[Function, ...] = ()  # whose calls count in a whole program; with none, all of it
    inlined: frozenset[int] = frozenset()  # the addresses of their copies in other functions
    selected: tuple[Replacement, ...] = ()
    unselectable: tuple[str, ...] = ()  # why, for each instruction that was asked for and cannot be

    @property
    def is_whole(self) -> bool:
        """Whether it is a program of its own, and not a kernel in the harness."""
        return "harness_job" not in self.symbols

    @property
    def lowest_page(self) -> int:
        return min(self.segments) & -PAGE

    @property
    def constants(self) -> range:
        return range(*(self.symbols.get(f"harness_constants{end}", 0) for end in ("", "_end")))

    @property
    def heap_start(self) -> int:
        """Above a whole program, and above any stack that its own start-up code sets."""
        top = self.symbols.get("harness_heap") or max(self.end, self.symbols.get("__stack", 0))
        return top + -top % PAGE

    def has_code_of(self, other: "Program") -> bool:
        """Below the first function, a Linux program has headers that any flag changes."""
        start = self.functions[0].address if self.functions else self.text.start
        size = self.text.stop - start
        return self.text == other.text and self.bytes_at(start, size) == other.bytes_at(start, size)

    @cached_property
    def custom_instructions(self) -> list[Instruction]:
        """All that its code holds, and any that two neighbours' halves happen to spell."""
        words = set(map(self.word_at, self.text[::2]))
        instructions = self.isa.instructions
        return [
            custom for custom in instructions if custom.match in map(custom.mask.__and__, words)
        ]

    def bytes_at(self, address: int, size: int) -> bytes:
        start = max(start for start in self.segments if start <= address)
        return self.segments[start][address - start : address - start + size]

    def word_at(self, address: int) -> int:
        return int.from_bytes(self.bytes_at(address, 4), "little")

    def function_at(self, address: int) -> Function | None:
        index = bisect_right(self.functions, address, key=lambda function: function.address) - 1
        found = self.functions[index] if index >= 0 else None
        return found if found and address < found.address + found.size else None

    def place_of(self, address: int) -> str:
        function = self.function_at(address)
        return f"{function.name}+{address - function.address:#x}" if function else f"{address:#x}"

    def describe(self, address: int) -> str:
        place = f" <{self.place_of(address)}>" if self.function_at(address) else ""
        return f"{address:#x}{place}"


@cache
def read_program(
    elf: Path, isa: Isa, extensions: tuple[str, ...], compiler: str, flags: tuple[str, ...]
) -> Program:
    content = elf.read_bytes()
    file = ELFFile(BytesIO(content))
    loaded = list(file.iter_segments("PT_LOAD"))
    code = [segment for segment in loaded if segment["p_flags"] & P_FLAGS.PF_X]
    text = range(
        min(segment["p_vaddr"] for segment in code),
        max(segment["p_vaddr"] + segment["p_filesz"] for segment in code),
    )
    headers = loaded[0]["p_vaddr"] - loaded[0]["p_offset"] + file["e_phoff"]
    table = file.get_section_by_name(".symtab")
    symbols = list(table.iter_symbols()) if isinstance(table, SymbolTableSection) else []
    return Program(
        elf=elf,
        content=content,
        isa=isa,
        sha256=hashlib.sha256(content).hexdigest(),
        extensions=extensions,
        compiler=compiler,
        flags=flags,
        segments={segment["p_paddr"]: segment.data() for segment in loaded if segment["p_memsz"]},
        xlen=file.elfclass,
        entry=file["e_entry"],
        end=max(max(each["p_paddr"], each["p_vaddr"]) + each["p_memsz"] for each in loaded),
        text=text,
        symbols={symbol.name: symbol["st_value"] for symbol in symbols},
        functions=functions_in(symbols, text),
        variables={
            symbol.name: range(symbol["st_value"], symbol["st_value"] + symbol["st_size"])
            for symbol in symbols
            if symbol["st_info"]["type"] == "STT_OBJECT"
        },
        inline_vsetvli=frozenset(
            each["st_value"] for each in symbols if each.name.startswith(MARK)
        ),
        headers=(max(0, headers), file["e_phentsize"], file["e_phnum"]),
    )
