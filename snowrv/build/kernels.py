"""Builds a kernel with the harness into a bare-metal ELF."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from snowrv.build.compile import Recipe, compile_and_link
from snowrv.build.compilers import DEFAULT_COMPILER, find_compiler, has_vectors
from snowrv.build.generate.headers import default_batch, listed_headers
from snowrv.build.program import Program
from snowrv.build.whole_programs import build_whole_program
from snowrv.errors import BadInputError
from snowrv.support import paths
from snowrv.workloads.catalogue import BUILT_IN_FOLDERS, Kernel

_HARNESS = (paths.KERNELS / "harness/start.S", paths.KERNELS / "harness/memory.c")


def build_program(
    sources: Sequence[Path],
    extensions: Sequence[str],
    compiler_name: str = DEFAULT_COMPILER,
    defines: Sequence[str] = (),
    folders: Sequence[Path] = (),
    generated_sources: Mapping[str, str] | None = None,
) -> Program:
    """`extensions` are all that it may use beyond RV64GC. `folders` have a workspace's headers."""
    compiler = find_compiler(compiler_name)
    if has_vectors(extensions) and not compiler.is_clang:
        raise BadInputError(f"{compiler_name} builds only scalar kernels; use --compiler clang")
    recipe = Recipe(
        [*_HARNESS, *sources],
        extensions,
        compiler.flags(extensions, defines),
        link_flags=["-T", "harness/link.ld"],
        folders=[*dict.fromkeys([*BUILT_IN_FOLDERS, *folders])][1:],
        generated=listed_headers() | dict(generated_sources or {}),
    )
    return compile_and_link(recipe, compiler)


def build_kernel(kernel: Kernel, compiler: str = DEFAULT_COMPILER) -> Program:
    if kernel.workload.is_program:
        return build_whole_program(kernel, compiler)
    extensions, batch = kernel.implementation.extensions, default_batch(kernel.workload)
    return build_program(
        kernel.sources, extensions, compiler, kernel.defines, kernel.folders, batch
    )
