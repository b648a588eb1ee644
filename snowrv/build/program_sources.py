"""Compiles a whole program: for bare metal with picolibc, or for Linux with glibc."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from snowrv.build.compile import Recipe, Rewrite, compile_and_link
from snowrv.build.compilers import Compiler, find_compiler
from snowrv.build.generate.headers import listed_headers
from snowrv.build.libraries import HEADERS, archives, picolibc
from snowrv.build.program import GUARD_BYTES, HEAP_BYTES, STACK_BYTES, Program
from snowrv.build.tools import LINUX_GCC
from snowrv.errors import BadInputError, MissingToolError, ToolError
from snowrv.support import paths
from snowrv.workloads.catalogue import Kernel
from snowrv.workloads.invocation import Invocation
from snowrv.workloads.programs import CPP_SUFFIXES

RUNTIME = paths.KERNELS / "harness/program"
_KNOWN_TO_GCC = ("zba", "zbb", "zbc", "zbs")
_IN_PICOLIBC = ("-lc", "-lm", "-lrt", "-lgcc")  # its own libm.a is empty, and on RV32 damaged
# picolibc declares clock_gettime and its clocks only if the system is said to have them.
CLOCK_FLAGS = [f"-D_POSIX_{n}" for n in ("TIMERS", "MONOTONIC_CLOCK", "CPUTIME", "THREAD_CPUTIME")]
_WITHOUT_CPP_LIBRARY = ("-fno-exceptions", "-fno-rtti", "-fno-threadsafe-statics")
_LACKING = r"file not found|No such file|undefined (symbol|reference)|undeclared function"


def _usable(extensions: Sequence[str], compiler: Compiler) -> list[str]:
    if not compiler.is_clang:
        return [name for name in extensions if name in _KNOWN_TO_GCC or name[0] == "x"]
    # clang 19 numbers its vector intrinsics in 16 bits, and with both of these there are too many.
    has_crypto = any(re.match("zv(b|k|fbf)", name) for name in extensions)
    return [name for name in extensions if not (name == "zvfh" and has_crypto)]


def in_language(flags: Sequence[str], source: Path, of_cpp: Sequence[str] = ()) -> list[str]:
    """Each -std goes only to its own language."""
    is_cpp = source.suffix in CPP_SUFFIXES
    own = [each for each in flags if not each.startswith("-std=") or ("++" in each) == is_cpp]
    return ["-std=gnu++17", *of_cpp, *own] if is_cpp else own


def _for_linux(recipe: Recipe, libraries: list[str], has_cpp: bool) -> Recipe:
    _ = LINUX_GCC.path  # clang takes the libraries from there too
    return replace(
        recipe,
        link_flags=[*libraries, *(["-lstdc++"] if has_cpp else []), "-lm"],
        own_flags={source: in_language(recipe.flags, source) for source in recipe.sources},
    )


def _for_bare_metal(recipe: Recipe, libraries: list[str], compiler: Compiler, xlen: int) -> Recipe:
    headers = ["-isystem", str(HEADERS), *CLOCK_FLAGS]
    flags = [*recipe.flags, *headers]
    has_cpp = any(source.suffix in CPP_SUFFIXES for source in recipe.sources)
    runtime = [RUNTIME / name for name in ("arguments.S", "system.c", "streams.c")]
    runtime += [RUNTIME / "language.cpp"] if has_cpp else []
    plain = [*replace(compiler, own_flags=()).flags([], hosted=True, xlen=xlen), *headers]
    plain += ["-ffunction-sections", "-fdata-sections"]
    return replace(
        recipe,
        sources=[*recipe.sources, *runtime],
        flags=flags,
        own_flags={
            source: in_language(plain if source in runtime else flags, source, _WITHOUT_CPP_LIBRARY)
            for source in (*recipe.sources, *runtime)
        },
        link_flags=[
            *("-nostdlib", "-Wl,--gc-sections,--wrap=main,--wrap=fdopen,--wrap=fflush"),
            f"-Wl,--defsym=HEAP_AND_STACK_BYTES={HEAP_BYTES + GUARD_BYTES + STACK_BYTES}",
            *("-T", str(RUNTIME / "link.ld"), str(picolibc(xlen) / "crt0-semihost.o")),
            *(each for each in libraries if each not in _IN_PICOLIBC),
            *archives(xlen, "libc.a", "libsemihost.a"),
        ],
    )


def _advice(error: ToolError, compiler: Compiler, xlen: int) -> str:
    if re.search("out of range|truncated to fit|exceeds available", str(error)):
        room = (2 << 30) - HEAP_BYTES - GUARD_BYTES - STACK_BYTES
        return f"\nA program's code and static data may have {room >> 20:,} MiB."
    if compiler.is_for_linux or not re.search(_LACKING, str(error)):
        return ""
    if xlen == 32:
        return "\nOn RV32 there is only picolibc: no Linux, and no standard library for C++."
    return "\nIf it needs more of a system than picolibc has, add --compiler linux-clang."


def compile_program(
    kernel: Kernel, invocation: Invocation, compiler_name: str, rewrite: Rewrite | None
) -> Program:
    """On RV64, C++ is built for Linux, since only that toolchain has its library."""
    compiler, xlen = find_compiler(compiler_name), kernel.xlen
    has_cpp = any(source.suffix in CPP_SUFFIXES for source in kernel.sources)
    compiler = compiler.for_linux() if has_cpp and xlen == 64 else compiler
    if compiler.is_for_linux and xlen == 32:
        raise BadInputError("the Linux toolchain is only for RV64; use --compiler clang or gcc")
    extensions = _usable(kernel.implementation.extensions, compiler)
    given = [*compiler.flags(extensions, hosted=True, xlen=xlen), *invocation.flags]
    given += [f"-Wa,-I{folder}" for folder in dict.fromkeys(file.parent for file in kernel.sources)]
    given += [] if compiler.is_clang else ["-fno-ipa-icf"]  # or equal functions count as one
    libraries = [each for each in given if re.fullmatch(r"-l.+|[^-].*\.[ao]", each)]
    flags = [each for each in given if each not in libraries]
    recipe = Recipe(kernel.sources, extensions, flags, link_flags=(), home=invocation.folder)
    recipe = replace(recipe, generated=listed_headers(), rewrite=rewrite)
    if compiler.is_for_linux:
        recipe = _for_linux(recipe, libraries, has_cpp)
    else:
        recipe = _for_bare_metal(recipe, libraries, compiler, xlen)
    try:
        return compile_and_link(recipe, compiler)
    except MissingToolError:
        raise
    except ToolError as error:
        raise ToolError(f"{error}{_advice(error, compiler, xlen)}") from error
