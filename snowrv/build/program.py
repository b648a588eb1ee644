"""A bare-metal ELF, as the simulators need it."""

import hashlib
from bisect import bisect_right
from dataclasses import dataclass
from functools import cache, cached_property
from io import BytesIO
from pathlib import Path
from typing import cast

from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

from snowrv.spec.isa.model import Instruction, Isa
from snowrv.support.labels import distinct_labels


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
    segments: dict[int, bytes]
    text: range
    symbols: dict[str, int]
    functions: tuple[Function, ...]  # by address

    @property
    def constants(self) -> range:
        return range(self.symbols["harness_constants"], self.symbols["harness_constants_end"])

    @cached_property
    def custom_instructions(self) -> list[Instruction]:
        """All that its code holds, and any that two neighbours' halves happen to spell."""
        words = set(map(self.word_at, self.text[::2]))
        instructions = self.isa.instructions
        return [
            custom for custom in instructions if custom.match in map(custom.mask.__and__, words)
        ]

    def word_at(self, address: int) -> int:
        offset = address - self.text.start
        return int.from_bytes(self.segments[self.text.start][offset : offset + 4], "little")

    def function_at(self, address: int) -> Function | None:
        index = bisect_right(self.functions, address, key=lambda function: function.address) - 1
        found = self.functions[index] if index >= 0 else None
        return found if found and address < found.address + found.size else None

    def place_of(self, address: int) -> str:
        function = self.function_at(address)
        return f"{function.name}+{address - function.address:#x}" if function else f"{address:#x}"

    def describe(self, address: int) -> str:
        return f"{address:#x}" + f" <{self.place_of(address)}>" * bool(self.function_at(address))


@cache
def read_program(
    elf: Path, isa: Isa, extensions: tuple[str, ...], compiler: str, flags: tuple[str, ...]
) -> Program:
    content = elf.read_bytes()
    file = ELFFile(BytesIO(content))
    segments = {segment["p_paddr"]: segment.data() for segment in file.iter_segments("PT_LOAD")}
    symbols = list(cast(SymbolTableSection, file.get_section_by_name(".symtab")).iter_symbols())
    # Static functions may share a name, even with a global one. That comes last, and keeps it.
    named = [symbol for symbol in reversed(symbols) if symbol["st_info"]["type"] == "STT_FUNC"]
    names = distinct_labels(symbol.name for symbol in named)
    functions = [
        Function(name, symbol["st_value"], symbol["st_size"])
        for name, symbol in zip(names, named, strict=True)
    ][::-1]
    start = file["e_entry"]
    return Program(
        elf=elf,
        content=content,
        isa=isa,
        sha256=hashlib.sha256(content).hexdigest(),
        extensions=extensions,
        compiler=compiler,
        flags=flags,
        segments=segments,
        text=range(start, start + len(segments[start])),
        symbols={symbol.name: symbol["st_value"] for symbol in symbols},
        functions=tuple(sorted(functions, key=lambda function: function.address)),
    )
