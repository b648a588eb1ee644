"""Builds a whole program with picolibc, or takes a user's ELF if snowrv can run it."""

import shutil
from pathlib import Path

from elftools.common.exceptions import ELFError
from elftools.elf.elffile import ELFFile

from snowrv.build.cache import cached
from snowrv.build.compile import Recipe, compile_and_link
from snowrv.build.compilers import DEFAULT_COMPILER, find_compiler
from snowrv.build.libraries import HEADERS, archives, picolibc
from snowrv.build.program import HEAP_BYTES, PAGE, STACK_BYTES, Program, read_program
from snowrv.errors import BadInputError
from snowrv.spec.isa.loading import load_isa
from snowrv.workloads.catalogue import Kernel
from snowrv.workloads.programs import SOURCE_SUFFIXES, is_prebuilt

_KNOWN_TO_GCC = ("zba", "zbb", "zbc", "zbs")
_MAX_CODE_BYTES, _MAX_SPAN_BYTES = 64 << 20, 4 << 30


def _link_flags(xlen: int) -> list[str]:
    return [
        f"-Wl,--gc-sections,--defsym=HEAP_BYTES={HEAP_BYTES},--defsym=STACK_BYTES={STACK_BYTES}",
        *("-T", "harness/program.ld", str(picolibc(xlen) / "crt0-semihost.o")),
        *archives(xlen, "libc.a", "libm.a", "libsemihost.a"),
    ]


def _unfit(elf: ELFFile) -> str | None:
    """Why snowrv cannot run it."""
    loaded = list(elf.iter_segments("PT_LOAD"))
    if elf["e_machine"] != "EM_RISCV":
        return f"it is for {elf.get_machine_arch()}, not RISC-V"
    if not elf.little_endian:
        return "it is not little-endian"
    if any(segment["p_type"] in ("PT_INTERP", "PT_DYNAMIC") for segment in elf.iter_segments()):
        return "it is dynamically linked; link it with -static, against newlib or picolibc"
    if elf["e_type"] != "ET_EXEC":
        return "it is not a linked program; link it with -static, or give its source"
    if any(len(segment.data()) < segment["p_filesz"] for segment in loaded):
        return "it is cut short"
    if not any(segment["p_flags"] & 1 for segment in loaded):
        return "it has no code"
    return None


def _take(file: Path) -> Program:
    def copy(folder: Path) -> None:
        shutil.copyfile(file, folder / "program.elf")

    try:
        with file.open("rb") as stream:
            elf = ELFFile(stream)
            if problem := _unfit(elf):
                raise BadInputError(f"{file.name}: {problem}")
            comment = elf.get_section_by_name(".comment")
            made_by = comment.data().decode(errors="replace") if comment else "not stated"
        kept = cached("programs", [file], copy) / "program.elf"
        return read_program(kept, load_isa(), (), "; ".join(filter(None, made_by.split("\0"))), ())
    except ELFError as error:
        raise BadInputError(
            f"{file.name}: not an ELF file ({error}), and a source's name ends in "
            f"{', '.join(SOURCE_SUFFIXES)}"
        ) from error


def _compile(kernel: Kernel, compiler_name: str) -> Program:
    compiler = find_compiler(compiler_name)
    extensions = [
        name
        for name in kernel.implementation.extensions
        if compiler.is_clang or name in _KNOWN_TO_GCC or name[0] == "x"
    ]
    flags = [*compiler.flags(extensions, hosted=True, xlen=kernel.xlen), "-isystem", str(HEADERS)]
    flags += [f"-Wa,-I{folder}" for folder in dict.fromkeys(file.parent for file in kernel.sources)]
    return compile_and_link(
        Recipe(kernel.sources, extensions, flags, _link_flags(kernel.xlen)), compiler
    )


def build_whole_program(kernel: Kernel, compiler: str) -> Program:
    if not is_prebuilt(kernel):
        program = _compile(kernel, compiler)
    elif compiler == DEFAULT_COMPILER:
        program = _take(kernel.sources[0])
    else:
        raise BadInputError(f"{kernel} is built already, and so takes no --compiler")
    if program.xlen != kernel.xlen:
        raise BadInputError(
            f"{kernel}: it is for RV{program.xlen}, and the core is RV{kernel.xlen}; choose "
            f"another --core, or add --set xlen={program.xlen}"
        )
    if program.end + HEAP_BYTES + STACK_BYTES + 2 * PAGE >> program.xlen:
        raise BadInputError(f"{kernel}: it leaves no room for a heap and a stack; link it lower")
    if len(program.text) > _MAX_CODE_BYTES or program.end - program.lowest_page > _MAX_SPAN_BYTES:
        raise BadInputError(
            f"{kernel}: a program may span {_MAX_SPAN_BYTES >> 30} GiB, and its code "
            f"{_MAX_CODE_BYTES >> 20} MiB"
        )
    if program.lowest_page < PAGE:
        raise BadInputError(f"{kernel}: link it at {PAGE:#x} or above, so that null pointers trap")
    return program
