"""Compiles sources with the harness into a bare-metal ELF."""

import re
import shutil
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from snowrv.build.cache import cached
from snowrv.build.compilers import DEFAULT_COMPILER, find_compiler, has_vectors
from snowrv.build.generate.headers import default_batch, kernel_headers, listed_headers
from snowrv.build.program import Program, read_program
from snowrv.build.tools import run
from snowrv.errors import BadInputError
from snowrv.spec.isa import isa_for
from snowrv.support import paths
from snowrv.support.files import write_files
from snowrv.workloads.catalogue import BUILT_IN_FOLDERS, Kernel

_HARNESS = (paths.KERNELS / "harness/start.S", paths.KERNELS / "harness/memory.c")
_LINK_FLAGS = ("-nostdlib", "-static", "-T", "harness/link.ld")
_IGNORED_FLAGS_FAIL = (
    "-Werror=unused-command-line-argument",
    "-Werror=ignored-optimization-argument",
)


def _listed_in(depfile: Path) -> Iterator[Path]:
    """The files that a rule for make names."""
    for word in re.findall(r"(?:\\[ #]|[^\s])+", depfile.read_text("utf-8", "surrogateescape")):
        yield paths.KERNELS / re.sub(r"\\([ #])|\$(\$)", r"\1\2", word)


def _with_assembler_includes(files: list[Path], folders: Sequence[Path]) -> list[Path]:
    """-MD misses .include and .incbin, so any string that names a file counts as one of those."""
    for file in files:
        for name in set(re.findall(rb'"([\w./ +-]{1,200}\.\w+)\\?"', file.read_bytes())):
            named = (folder / name.decode() for folder in (file.parent, *folders))
            files += {path.resolve() for path in named if path.is_file()} - {*files}
    return files


def build_program(
    sources: Sequence[Path],
    extensions: Sequence[str],
    compiler_name: str = DEFAULT_COMPILER,
    defines: Sequence[str] = (),
    folders: Sequence[Path] = (),
    generated_sources: Mapping[str, str] | None = None,
) -> Program:
    """`extensions` are all that it may use beyond RV64GC. `folders` have a workspace's headers."""
    compiler, isa = find_compiler(compiler_name), isa_for(extensions)
    if has_vectors(extensions) and not compiler.is_clang:
        raise BadInputError(f"{compiler_name} builds only scalar kernels; use --compiler clang")
    tool, flags = compiler.find(isa), compiler.flags(extensions, defines)
    generated = kernel_headers(isa) | listed_headers() | dict(generated_sources or {})
    first, *later = dict.fromkeys([*BUILT_IN_FOLDERS, *folders])

    def build(folder: Path) -> list[Path]:
        command, made = [tool.path, *flags], folder / "made"
        if compiler.is_clang and compiler.own_flags:
            run([*command, *_IGNORED_FLAGS_FAIL, "-###", _HARNESS[1]], cwd=first)
        write_files(made, generated)
        search = [first, first / "include", made, *later]
        includes = [f"-I{path}" for path in search]
        units = [*_HARNESS, *sources, *(made / name for name in generated_sources or ())]
        objects = [made / f"{index}.o" for index in range(len(units))]
        for unit, target in zip(units, objects, strict=True):
            run([*command, *includes, "-MD", "-c", unit, "-o", target], cwd=first)
        linker = [f"--ld-path={compiler.linker.path}"] if compiler.linker else []
        output = ["-Xlinker", f"--dependency-file={made}/link.d", "-o", f"{folder}/program.elf"]
        run([*command, *linker, *_LINK_FLAGS, *objects, *output], cwd=first)
        listed = [*units, *(path for rule in made.glob("*.d") for path in _listed_in(rule))]
        shutil.rmtree(made)
        return _with_assembler_includes(
            [*{path.resolve() for path in listed if path.is_file()}], search
        )

    versions = [program.version for program in (tool, compiler.linker) if program]
    # A new file may hide one that was read before.
    nearby = sorted(str(path) for folder in (first, *later) for path in folder.rglob("*.*"))
    names = [*map(str, sources), *(name for name in nearby if not name.endswith(".pyc"))]
    folder = cached(
        "programs",
        [*versions, *flags, *names, *generated, *generated.values(), Path(__file__)],
        build,
    )
    return read_program(folder / "program.elf", isa, tuple(extensions), versions[0], flags)


def build_kernel(kernel: Kernel, compiler: str = DEFAULT_COMPILER) -> Program:
    extensions, batch = kernel.implementation.extensions, default_batch(kernel.workload)
    return build_program(
        kernel.sources, extensions, compiler, kernel.defines, kernel.folders, batch
    )
