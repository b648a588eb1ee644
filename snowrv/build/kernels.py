"""Builds a kernel with the harness into a bare-metal ELF."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from snowrv.build.compile import Recipe, compile_and_link
from snowrv.build.compilers import DEFAULT_COMPILER, find_compiler
from snowrv.build.generate.headers import default_batch, listed_headers, vendor_headers
from snowrv.build.libraries import HEADERS, kernel_archives
from snowrv.build.program import Program
from snowrv.build.selection.select import selection_of
from snowrv.build.whole_programs import build_whole_program
from snowrv.errors import BadInputError
from snowrv.spec.core import has_vectors
from snowrv.spec.isa.loading import isa_for, load_isa
from snowrv.support import migrations, paths
from snowrv.workloads.catalogue import BUILT_IN_FOLDERS, Kernel
from snowrv.workloads.workload import Workload

_HARNESS = (paths.KERNELS / "harness/start.S", paths.KERNELS / "harness/memory.c")


def build_program(
    sources: Sequence[Path],
    extensions: Sequence[str],
    compiler_name: str = DEFAULT_COMPILER,
    defines: Sequence[str] = (),
    folders: Sequence[Path] = (),
    generated_sources: Mapping[str, str] | None = None,
    xlen: int = 64,
    select: Sequence[str] = (),
) -> Program:
    """`extensions` are all that it may use beyond the base. `folders` are a workspace's."""
    compiler = find_compiler(compiler_name)
    if has_vectors(extensions) and not compiler.is_clang:
        raise BadInputError(f"{compiler_name} builds only scalar kernels; use --compiler clang")
    if compiler.is_for_linux:
        raise BadInputError(f"{compiler_name} builds only whole programs; use clang or gcc")
    own_headers: dict[str, str] = {}
    for folder in {*folders} - {*BUILT_IN_FOLDERS}:
        own_headers |= migrations.moved_headers(folder)
        # A baseline may share a source that includes these, though it lacks their extensions.
        own_headers |= {} if isa_for(extensions) is load_isa() else vendor_headers(load_isa())
    recipe = Recipe(
        [*_HARNESS, *sources],
        extensions,
        compiler.flags(extensions, defines, xlen=xlen),
        link_flags=[
            "-nostdlib",
            "-T",
            str(paths.KERNELS / "harness/link.ld"),
            *kernel_archives(xlen),
        ],
        library_headers=[paths.KERNELS / "harness/include", HEADERS],
        folders=[*dict.fromkeys([*BUILT_IN_FOLDERS, *folders])][1:],
        generated=own_headers | listed_headers() | dict(generated_sources or {}),
        home=Path.cwd() if compiler.names_path_in(Path.cwd()) else None,
        rewrite=selection_of(select),
    )
    return compile_and_link(recipe, compiler)


def _harness_defines(workload: Workload) -> list[str]:
    returned = workload.returned
    needs = {
        "FLOAT_ARGUMENTS": any(each.is_float_number for each in workload.signature),
        "RETURNS_FLOAT": returned and returned.is_float,
        "RETURNS_64_BITS": returned and returned.bits == 64,
    }
    return [f"HARNESS_{name}" for name, is_needed in needs.items() if is_needed]


def build_kernel(kernel: Kernel, compiler: str = DEFAULT_COMPILER) -> Program:
    if kernel.workload.invocation:
        return build_whole_program(kernel, compiler, selection_of(kernel.implementation.select))
    extensions, batch = kernel.implementation.extensions, default_batch(kernel.workload)
    defines = [*kernel.defines, *_harness_defines(kernel.workload)]
    return build_program(
        kernel.sources,
        extensions,
        compiler,
        defines,
        kernel.folders,
        batch,
        kernel.xlen,
        kernel.implementation.select,
    )
