"""Compiles sources with the harness into a bare-metal ELF, and reads it back."""

import hashlib
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from io import BytesIO
from pathlib import Path
from typing import cast

from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

from snowrv import paths
from snowrv.errors import BadInputError, choose
from snowrv.generate.headers import kernel_headers
from snowrv.generate.outputs import write_files
from snowrv.isa import Instruction, Isa, isa_for
from snowrv.llvm.find import PatchedClang, find_patched_clang
from snowrv.toolchain.cache import cached
from snowrv.toolchain.tools import CLANG, GCC, LLD, Tool, run

TARGET_FLAG = "--target=riscv64-unknown-elf"

_HARNESS = ("harness/start.S", "harness/memory.c")
_COMMON_FLAGS = (
    *("-O2", "-std=gnu11", "-mabi=lp64d", "-mcmodel=medany", "-mstrict-align", "-ffreestanding"),
    *("-Wall", "-Wextra"),
)
_CLANG_FLAGS = (TARGET_FLAG, "-menable-experimental-extensions")
# The nearest that stock compilers have to inorder: dual issue, with three-cycle loads.
_STOCK_TUNING = "-mtune=sifive-7-series"
_LINK_FLAGS = ("-nostdlib", "-static")


@dataclass(frozen=True)
class Compiler:
    find: Callable[[Isa], Tool | PatchedClang]
    flags: tuple[str, ...]
    linker: Tool | None = None
    has_vectors: bool = True
    knows_custom: bool = False  # the others meet our instructions only as macros


COMPILERS = {
    "clang": Compiler(lambda _: CLANG, (*_CLANG_FLAGS, _STOCK_TUNING), LLD),
    "gcc": Compiler(lambda _: GCC, (_STOCK_TUNING,), has_vectors=False),
    "snow-clang": Compiler(
        find_patched_clang, (*_CLANG_FLAGS, "-mtune=snow-inorder"), LLD, knows_custom=True
    ),
}


def split_compiler(choice: str) -> tuple[Compiler, list[str]]:
    """A compiler's name may be followed by flags, which override ours: "clang -O3"."""
    name, *flags = choice.split() or [""]
    return choose("compiler", name, COMPILERS), flags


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
        code = self.segments[self.text.start]
        words = {int.from_bytes(code[at : at + 4], "little") for at in range(0, len(code), 2)}
        instructions = self.isa.instructions
        return [it for it in instructions if it.match in map(it.mask.__and__, words)]

    def function_at(self, address: int) -> Function | None:
        index = bisect_right(self.functions, address, key=lambda function: function.address) - 1
        found = self.functions[index] if index >= 0 else None
        return found if found and address < found.address + found.size else None

    def describe(self, address: int) -> str:
        function = self.function_at(address)
        offset = f" <{function.name}+{address - function.address:#x}>" if function else ""
        return f"{address:#x}{offset}"


def isa_string(extensions: Sequence[str]) -> str:
    letters = "".join(name for name in extensions if len(name) == 1)
    return "_".join([f"rv64gc{letters}", *(name for name in extensions if len(name) > 1)])


def compile_flags(compiler: Compiler, extensions: Sequence[str]) -> tuple[str, ...]:
    march = isa_string([it for it in extensions if compiler.knows_custom or it[0] != "x"])
    unknown = [it for it in extensions if it[0] == "x" and not compiler.knows_custom]
    announced = (f"-D__riscv_{it}" for it in unknown)  # as a compiler that knew them would
    return (*compiler.flags, f"-march={march}", *announced, *_COMMON_FLAGS)


@cache
def _read(
    elf: Path, isa: Isa, extensions: tuple[str, ...], compiler: str, flags: tuple[str, ...]
) -> Program:
    content = elf.read_bytes()
    file = ELFFile(BytesIO(content))
    segments = {segment["p_paddr"]: segment.data() for segment in file.iter_segments("PT_LOAD")}
    symbols = list(cast(SymbolTableSection, file.get_section_by_name(".symtab")).iter_symbols())
    functions = [
        Function(symbol.name, symbol["st_value"], symbol["st_size"])
        for symbol in symbols
        if symbol["st_info"]["type"] == "STT_FUNC"
    ]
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


def build_program(
    sources: Sequence[str | Path],
    extensions: Sequence[str],
    compiler_name: str = "clang",
    defines: Sequence[str] = (),
    own_folder: Path | None = None,
) -> Program:
    """Relative sources are in kernels/. `extensions` are all that it may use beyond RV64GC.

    `own_folder` has a workspace's headers.
    """
    compiler, own_flags = split_compiler(compiler_name)
    if "v" in extensions and not compiler.has_vectors:
        raise BadInputError(f"{compiler_name} builds only scalar kernels; use --compiler clang")
    flags = (*compile_flags(compiler, extensions), *(f"-D{name}" for name in defines), *own_flags)
    isa = isa_for(extensions)
    tool, headers = compiler.find(isa), kernel_headers(isa)
    own = [own_folder] if own_folder else []
    units = [*_HARNESS, *map(str, sources)]

    def build(folder: Path) -> None:
        write_files(folder, headers)
        command = [tool.path, *flags]
        includes = [f"-I{it}" for it in (".", "include", folder, *own)]
        objects = [folder / f"{index}.o" for index in range(len(units))]
        for unit, target in zip(units, objects, strict=True):
            run(
                [*command, *includes, "-c", unit, "-o", target],
                cwd=paths.KERNELS,
            )
        linker = [f"--ld-path={compiler.linker.path}"] if compiler.linker else []
        output = ["-T", "harness/link.ld", "-o", str(folder / "program.elf")]
        run([*command, *linker, *_LINK_FLAGS, *objects, *output], cwd=paths.KERNELS)
        for path in [*objects, *(folder / name for name in headers)]:
            path.unlink()

    versions = [it.version for it in (tool, compiler.linker) if it]
    nearby = (path for folder in (paths.KERNELS, *own) for path in sorted(folder.rglob("*")))
    included = [it for it in nearby if it.suffix in (".h", ".inc", ".ld") and it.is_file()]
    included += [it for folder in own for it in sorted(folder.rglob("*.[cS]")) if it.is_file()]
    texts = [*versions, *flags, *_LINK_FLAGS, *units, *headers.values()]
    folder = cached("programs", [*texts, *included, *(paths.KERNELS / it for it in units)], build)
    return _read(folder / "program.elf", isa, tuple(extensions), versions[0], flags)
