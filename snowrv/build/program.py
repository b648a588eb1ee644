"""A static ELF, as the simulators need it."""

import hashlib
from bisect import bisect_right
from dataclasses import dataclass
from functools import cache, cached_property
from io import BytesIO
from itertools import pairwise
from pathlib import Path

from elftools.elf.constants import P_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import Symbol, SymbolTableSection

from snowrv.build.inline_vsetvli import MARK
from snowrv.errors import choose
from snowrv.spec.isa.model import Instruction, Isa
from snowrv.support.labels import distinct_labels

PAGE = 4096
HEAP_BYTES, STACK_BYTES = 256 << 20, 8 << 20  # of a whole program


@dataclass(frozen=True)
class Function:
    name: str
    address: int
    size: int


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

    def address_of(self, function: str) -> int:
        return choose("function", function, {each.name: each.address for each in self.functions})

    def timed_address(self, function: str) -> int | None:
        """By default main's. A program without that symbol is timed from its entry."""
        return self.address_of(function) if function else self.symbols.get("main")

    @cached_property
    def custom_instructions(self) -> list[Instruction]:
        """All that its code holds, and any that two neighbours' halves happen to spell."""
        words = set(map(self.word_at, self.text[::2]))
        instructions = self.isa.instructions
        return [
            custom for custom in instructions if custom.match in map(custom.mask.__and__, words)
        ]

    def word_at(self, address: int) -> int:
        start = max(start for start in self.segments if start <= address)
        return int.from_bytes(self.segments[start][address - start : address - start + 4], "little")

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


def _functions(symbols: list[Symbol], text: range) -> tuple[Function, ...]:
    def is_function(symbol: Symbol) -> bool:
        info = symbol["st_info"]
        is_entry = (info["type"], info["bind"]) == ("STT_NOTYPE", "STB_GLOBAL")
        return info["type"] == "STT_FUNC" or (is_entry and symbol["st_value"] not in covered)

    covered = {
        address
        for symbol in symbols
        for address in range(symbol["st_value"], symbol["st_value"] + symbol["st_size"], 2)
        if symbol["st_info"]["type"] == "STT_FUNC"
    }
    # Static functions may share a name, even with a global one. That comes last, and keeps it.
    named = [each for each in reversed(symbols) if each["st_value"] in text and is_function(each)]
    names = distinct_labels(symbol.name for symbol in named)
    starts = sorted({*(symbol["st_value"] for symbol in named), text.stop})
    room = {start: following - start for start, following in pairwise(starts)}
    functions = [  # assembly often states no size
        Function(name, symbol["st_value"], symbol["st_size"] or room[symbol["st_value"]])
        for name, symbol in zip(names, named, strict=True)
    ]
    return tuple(sorted(functions, key=lambda function: -function.address))[::-1]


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
        functions=_functions(symbols, text),
        variables={
            symbol.name: range(symbol["st_value"], symbol["st_value"] + symbol["st_size"])
            for symbol in symbols
            if symbol["st_info"]["type"] == "STT_OBJECT"
        },
        inline_vsetvli=frozenset(
            each["st_value"] for each in symbols if each.name.startswith(MARK)
        ),
    )
