"""Compiles and links sources into an ELF in the cache, and notes every file that was read."""

import re
import shutil
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from snowrv.build import inline_vsetvli
from snowrv.build.cache import cached
from snowrv.build.compilers import Compiler
from snowrv.build.generate.headers import kernel_headers
from snowrv.build.program import Program, read_program
from snowrv.build.tools import run
from snowrv.spec.isa.loading import isa_for
from snowrv.support import paths
from snowrv.support.files import write_files

_IGNORED_FLAGS_FAIL = (
    "-Werror=unused-command-line-argument",
    "-Werror=ignored-optimization-argument",
)


@dataclass(frozen=True)
class Recipe:
    sources: Sequence[Path]
    extensions: Sequence[str]  # all that it may use beyond the base
    flags: Sequence[str]
    link_flags: Sequence[str]  # they follow the objects
    folders: Sequence[Path] = ()  # of headers, searched after ours
    library_headers: Sequence[Path] = ()  # searched after the compiler's
    generated: Mapping[str, str] = field(default_factory=dict)  # headers, and sources in C


def _listed_in(depfile: Path) -> Iterator[Path]:
    """The files that a rule for make names."""
    for word in re.findall(r"(?:\\[ #]|[^\s])+", depfile.read_text("utf-8", "surrogateescape")):
        yield paths.KERNELS / re.sub(r"\\([ #])|\$(\$)", r"\1\2", word)


def _with_assembler_includes(files: list[Path], folders: Sequence[Path]) -> list[Path]:
    """-MD misses .include and .incbin, so any string that names a file counts as one of those."""
    for file in (file for file in files if file.suffix not in (".a", ".o")):
        for name in set(re.findall(rb'"([\w./ +-]{1,200}\.\w+)\\?"', file.read_bytes())):
            named = (folder / name.decode() for folder in (file.parent, *folders))
            files += {path.resolve() for path in named if path.is_file()} - {*files}
    return files


def compile_and_link(recipe: Recipe, compiler: Compiler) -> Program:
    isa, home = isa_for(recipe.extensions), paths.KERNELS
    tool, generated = compiler.find(isa), kernel_headers(isa) | dict(recipe.generated)

    def build(folder: Path) -> list[Path]:
        command, made = [tool.path, *recipe.flags], folder / "made"
        if compiler.is_clang and compiler.own_flags:
            run([*command, *_IGNORED_FLAGS_FAIL, "-###", "harness/memory.c"], cwd=home)
        write_files(made, generated)
        search = [home, home / "include", made, *recipe.folders]
        includes = [f"-I{path}" for path in search]
        includes += [f"-idirafter{path}" for path in recipe.library_headers]
        units = [*recipe.sources, *(made / name for name in generated if name.endswith(".c"))]
        objects = [made / f"{index}.o" for index in range(len(units))]
        for unit, target in zip(units, objects, strict=True):
            run([*command, *includes, "-MD", "-c", unit, "-o", target], cwd=home)
            if unit.suffix == ".c" and inline_vsetvli.MARK.encode() in target.read_bytes():
                assembly = run([*command, *includes, "-S", unit, "-o", "-"], cwd=home)
                lean = inline_vsetvli.without_repeats(assembly)
                quiet = ["-Wno-unused-command-line-argument", "-x", "assembler"]
                run([*command, *includes, *quiet, "-c", "-", "-o", target], cwd=home, stdin=lean)
        linker = [f"--ld-path={compiler.linker.path}"] if compiler.linker else []
        output = ["-Xlinker", f"--dependency-file={made}/link.d", "-o", f"{folder}/program.elf"]
        link: list[str | Path] = ["-nostdlib", "-static", *objects, *recipe.link_flags]
        run([*command, *linker, *link, *output], cwd=home)
        listed = [*units, *(path for rule in made.glob("*.d") for path in _listed_in(rule))]
        shutil.rmtree(made)
        read = {path.resolve() for path in listed if path.is_file()}
        return _with_assembler_includes([*read], search)

    versions = [program.version for program in (tool, compiler.linker) if program]
    # A new file may hide one that was read before.
    nearby = sorted(str(path) for folder in (home, *recipe.folders) for path in folder.rglob("*.*"))
    names = [*map(str, recipe.sources), *(name for name in nearby if not name.endswith(".pyc"))]
    texts = [*recipe.flags, *recipe.link_flags, *names, *generated, *generated.values()]
    code = [Path(__file__), Path(inline_vsetvli.__file__)]
    elf = cached("programs", [*versions, *texts, *code], build) / "program.elf"
    return read_program(elf, isa, tuple(recipe.extensions), versions[0], tuple(recipe.flags))
