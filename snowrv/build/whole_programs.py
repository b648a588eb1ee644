"""Builds a whole program from its sources, or takes a user's ELF, and finds what is to be timed."""

from dataclasses import replace

from snowrv.build.compile import Rewrite
from snowrv.build.compilers import DEFAULT_COMPILER
from snowrv.build.functions import Function, functions_named
from snowrv.build.inlining import inlined_copies
from snowrv.build.prebuilt import take_elf
from snowrv.build.program import MAX_SPAN_BYTES, PAGE, SURROUNDING_BYTES, Program
from snowrv.build.program_sources import compile_program
from snowrv.errors import BadInputError
from snowrv.workloads.catalogue import Kernel
from snowrv.workloads.programs import is_prebuilt

WITH_LINES = "-g1"
_MAX_CODE_BYTES = 64 << 20


def _built(kernel: Kernel, compiler: str, rewrite: Rewrite | None) -> Program:
    invocation = kernel.workload.invocation
    assert invocation
    if not is_prebuilt(kernel):
        return compile_program(kernel, invocation, compiler, rewrite)
    if rewrite:
        raise BadInputError(f"{kernel} is built already; to select instructions, give its sources")
    if compiler != DEFAULT_COMPILER or invocation.flags:
        raise BadInputError(f"{kernel} is built already, and so takes no --compiler, -I or -D")
    return take_elf(kernel.sources[0])


def _why_unfit(program: Program, xlen: int) -> str | None:
    if program.xlen != xlen:
        return (
            f"it is for RV{program.xlen}, and the core is RV{xlen}; choose another --core, or add "
            f"--set xlen={program.xlen}"
        )
    if len(program.text) > _MAX_CODE_BYTES or program.end - program.lowest_page > MAX_SPAN_BYTES:
        return (
            f"a program may span {MAX_SPAN_BYTES >> 30} GiB, and its code "
            f"{_MAX_CODE_BYTES >> 20} MiB"
        )
    if program.heap_start + SURROUNDING_BYTES >> program.xlen:
        return "it leaves no room for a heap and a stack; link it lower"
    if program.lowest_page < PAGE:
        return f"link it at {PAGE:#x} or above, so that null pointers trap"
    return None


def _inlined(
    kernel: Kernel, compiler: str, rewrite: Rewrite | None, program: Program
) -> frozenset[int]:
    """By a second build with line tables. If its code is another, any copy counts as reached."""
    name = kernel.workload.function
    if rewrite:  # which inlines nothing, and costs more than a plain build
        plain = _built(kernel, f"{compiler} {WITH_LINES}", None)
        if not inlined_copies(plain, functions_named(name, plain.functions)):
            return frozenset()
    described = (
        program if is_prebuilt(kernel) else _built(kernel, f"{compiler} {WITH_LINES}", rewrite)
    )
    copies = inlined_copies(described, functions_named(name, described.functions))
    return frozenset([program.entry]) if copies and not described.has_code_of(program) else copies


def build_whole_program(kernel: Kernel, compiler: str, rewrite: Rewrite | None) -> Program:
    program, name = _built(kernel, compiler, rewrite), kernel.workload.function
    if problem := _why_unfit(program, kernel.xlen):
        raise BadInputError(f"{kernel}: {problem}")
    if not name:
        main = program.symbols.get("main")
        return replace(program, timed=(Function("main", main, 0),) if main else ())
    timed = functions_named(name, program.functions)
    return replace(program, timed=timed, inlined=_inlined(kernel, compiler, rewrite, program))
