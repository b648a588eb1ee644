"""Whole programs: sources in C, C++ and assembly, or one ELF. They have no reference."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from snowrv.errors import BadInputError
from snowrv.spec.core import Core, CoreSettings, has_vectors
from snowrv.spec.isa.loading import load_isa
from snowrv.spec.timing import standard_extensions
from snowrv.workloads.catalogue import Kernel, catalogue
from snowrv.workloads.invocation import Invocation
from snowrv.workloads.manifest import Implementation
from snowrv.workloads.workload import Workload

PROGRAM = "program"  # what its record has for an implementation
CPP_SUFFIXES = (".cpp", ".cc", ".cxx", ".C")
SOURCE_SUFFIXES = (".c", *CPP_SUFFIXES, ".S", ".s")


def names_a_file(name: str) -> bool:
    """As against an algorithm."""
    is_file = "." in name or "/" in name or Path(name).is_file()
    return is_file and name not in catalogue().workloads


@lru_cache(maxsize=256)
def _kernel(
    name: str,
    files: tuple[Path, ...],
    function: str,
    invocation: Invocation,
    extensions: tuple[str, ...],
    xlen: int,
) -> Kernel:
    workload = Workload(name, function, signature=(), reference=None, invocation=invocation)
    implementation = Implementation(role="a whole program", extensions=list(extensions))
    return Kernel(workload, PROGRAM, implementation, files, defines=(), folders=(), xlen=xlen)


def _extensions(core: CoreSettings) -> tuple[str, ...]:
    def can_have(name: str) -> bool:
        needs_float = core.xlen == 32 and name.startswith("zf")
        return bool(core.vector) or not (needs_float or has_vectors([name]))

    isa = load_isa()
    stated = standard_extensions() if core.extensions is None else core.extensions
    standard = (name for name in standard_extensions() if name in stated and can_have(name))
    custom = (each for each in isa.extensions if core.vector or not isa.needs_vectors(each))
    return *standard, *(extension.name.lower() for extension in custom)


def whole_program(
    files: Sequence[Path],
    core: Core,
    function: str | None = None,
    invocation: Invocation | None = None,
    name: str | None = None,
) -> Kernel:
    """Sources are compiled for the core's extensions, and may use any custom instruction."""
    if not files:
        raise BadInputError("give a program's files")
    for file in files:
        if not file.is_file():
            raise BadInputError(f"{file}: no such file; check the path")
        if len(files) > 1 and file.suffix not in SOURCE_SUFFIXES:
            raise BadInputError(f"{file}: give {', '.join(SOURCE_SUFFIXES)} files, or one ELF")
    paths = tuple({file.resolve(): file.absolute() for file in files}.values())
    name, extensions = name or files[0].name, _extensions(core.settings)
    return _kernel(
        name, paths, function or "", invocation or Invocation(), extensions, core.settings.xlen
    )


def counting(program: Kernel, function: str) -> Kernel:
    """The same program, with only that function's calls timed."""
    if not program.workload.is_program:
        raise BadInputError("--function is for a whole program; to start at a function, use --from")
    return replace(program, workload=replace(program.workload, function=function))


def is_prebuilt(kernel: Kernel) -> bool:
    return kernel.workload.is_program and kernel.sources[0].suffix not in SOURCE_SUFFIXES
