"""Compiles and links sources into an ELF in the cache, and notes every file that was read."""

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from snowrv.build import inline_vsetvli
from snowrv.build.cache import cached
from snowrv.build.compilers import Compiler
from snowrv.build.generate.headers import kernel_headers
from snowrv.build.program import Program, read_program
from snowrv.build.selection.select import Selected
from snowrv.build.stall_filling import with_stalls_filled
from snowrv.build.tools import run
from snowrv.errors import BadInputError
from snowrv.spec.isa.loading import isa_for
from snowrv.support import paths
from snowrv.support.digests import Ingredient, digest
from snowrv.support.files import write_files

_IGNORED_FLAGS_FAIL = (
    "-Werror=unused-command-line-argument",
    "-Werror=ignored-optimization-argument",
)


_CODE = ("compile.py", "inline_vsetvli.py", "stall_filling.py")
# It optimises as usual, and keeps the source's lines but no other information for a debugger.
_TO_IR = ("-S", "-emit-llvm", "-fno-discard-value-names", "-Rpass=^$", "-fdebug-compilation-dir=/")
_FROM_IR = ("-Wno-unused-command-line-argument", "-Xclang", "-disable-llvm-passes")

Rewrite = Callable[[Sequence[str]], Selected]  # of the optimised IR of each source in C or C++


@dataclass(frozen=True)
class Recipe:
    sources: Sequence[Path]
    extensions: Sequence[str]  # all that it may use beyond the base
    flags: Sequence[str]
    link_flags: Sequence[str]  # they follow the objects
    folders: Sequence[Path] = ()  # of headers, searched after ours
    library_headers: Sequence[Path] = ()  # searched after the compiler's
    generated: Mapping[str, str] = field(default_factory=dict)  # headers, and sources in C
    own_flags: Mapping[Path, Sequence[str]] = field(default_factory=dict)  # in place of `flags`
    home: Path | None = None  # where relative paths start, if it may read files outside `folders`
    rewrite: Rewrite | None = None


def _listed_in(depfile: Path, home: Path) -> Iterator[Path]:
    """The files that a rule for make names. Links stay, since one may lead elsewhere next time."""
    for word in re.findall(r"(?:\\[ #]|[^\s])+", depfile.read_text("utf-8", "surrogateescape")):
        if (path := home / re.sub(r"\\([ #])|\$(\$)", r"\1\2", word)).is_file():
            yield path


def _with_assembler_includes(files: list[Path], folders: Sequence[Path]) -> list[Path]:
    """-MD misses .include and .incbin, so with those, any string that names a file counts."""
    if not any(re.search(rb"\.inc(lude|bin)\b", file.read_bytes()) for file in files):
        return files
    for file in (file for file in files if file.suffix not in (".a", ".o")):
        for name in set(re.findall(rb'"(?=([\w./ +-]{1,200})\\?")', file.read_bytes())):
            named = (folder / name.decode() for folder in (file.parent.resolve(), *folders))
            files += {path for path in named if path.is_file()} - {*files}
    return files


def _written(files: Mapping[str, str]) -> Path:
    return cached("generated", [*files, *files.values()], lambda folder: write_files(folder, files))


def _run(command: Sequence[str | Path], home: Path, stdin: str = "") -> str:
    """With a fixed __DATE__ and __TIME__, so that builds repeat."""
    return run(command, cwd=home, stdin=stdin, variables={"SOURCE_DATE_EPOCH": "0"})


def _by_way_of_assembly(command: Sequence[str], unit: Path, target: Path, home: Path) -> None:
    """Makes up for what the compiler does not know of custom instructions."""
    assembly = inline_vsetvli.without_repeats(_run([*command, "-S", unit, "-o", "-"], home))
    quiet = ["-Wno-unused-command-line-argument", "-x", "assembler"]
    _run([*command, *quiet, "-c", "-", "-o", target], home, stdin=with_stalls_filled(assembly))


def _object(
    unit: Path,
    command: Sequence[str],
    home: Path,
    search: Sequence[Path],
    key: Sequence[Ingredient],
) -> Path:
    """Its folder has the object or the IR, and a list of the files that it was made from."""

    def build(folder: Path) -> list[Path]:
        target = folder / "unit.o"
        if unit.suffix == ".ll":
            _by_way_of_assembly([*command, *_FROM_IR], unit, target, home)
        else:
            _run([*command, "-MD", "-c", unit, "-o", target], home)
            is_object = unit.suffix.lower() != ".s" and "-emit-llvm" not in command
            if is_object and inline_vsetvli.MARK.encode() in target.read_bytes():
                _by_way_of_assembly(command, unit, target, home)
        listed = {unit, *(path for rule in folder.glob("*.d") for path in _listed_in(rule, home))}
        included = [home / flag.removeprefix("-I") for flag in command if flag.startswith("-I")]
        read = _with_assembler_includes([*listed], [home, *search, *included])
        (folder / "read.json").write_text(json.dumps([*map(str, read)]), "utf-8")
        return read

    return cached("objects", [*key, *command[1:], str(unit)], build)


def _rewritten(
    recipe: Recipe, compiler: Compiler, compiled: Callable[..., Path]
) -> tuple[Selected, dict[Path, Path]]:
    """With the file of IR that takes the place of each source whose code has changed."""
    if not compiler.is_clang:
        raise BadInputError("instructions are selected in LLVM's IR; use --compiler clang")
    if any(flag.startswith("-flto") for flag in compiler.own_flags):
        raise BadInputError("instructions are selected before linking, so leave out -flto")
    units = [
        each
        for each in recipe.sources
        if each.suffix.lower() != ".s" and not each.is_relative_to(paths.KERNELS / "harness")
    ]
    before = [(compiled(unit, unit, *_TO_IR) / "unit.o").read_text("utf-8") for unit in units]
    selected = recipe.rewrite(before) if recipe.rewrite and before else Selected(modules=[])
    changes = zip(units, before, selected.modules, strict=True)
    return selected, {
        it: _written({"unit.ll": new}) / "unit.ll" for it, old, new in changes if new != old
    }


def compile_and_link(recipe: Recipe, compiler: Compiler) -> Program:
    isa, ours, home = isa_for(recipe.extensions), paths.KERNELS, recipe.home or paths.KERNELS
    tool, generated = compiler.find(isa), kernel_headers(isa) | dict(recipe.generated)
    versions = [program.version for program in (tool, compiler.linker) if program]
    # A new file may hide one that was read before.
    nearby = sorted(str(path) for folder in (ours, *recipe.folders) for path in folder.rglob("*.*"))
    names = [name for name in nearby if not name.endswith(".pyc")]
    key: list[Ingredient] = [*versions, *names, *map(Path(__file__).with_name, _CODE)]
    sources = {name: text for name, text in generated.items() if name.endswith(".c")}
    headers = _written({name: generated[name] for name in generated if name not in sources})
    search = [ours, ours / "include", headers, *recipe.folders]

    def is_open(unit: Path) -> bool:
        return bool(recipe.home) and not unit.is_relative_to(ours / "harness")

    def command(unit: Path) -> list[str]:
        includes = [f"-I{path}" for path in search]
        includes += [f"-idirafter{path}" for path in recipe.library_headers]
        # So that __FILE__, and with it the program's layout, is the same from any folder.
        folders = [unit.parent, *(it[2:] for it in recipe.flags if it.startswith("-I"))]
        short_names = [f"-fmacro-prefix-map={each}/=" for each in folders if is_open(unit)]
        return [tool.path, *recipe.own_flags.get(unit, recipe.flags), *includes, *short_names]

    # Where headers may be anywhere, only the preprocessor knows which it would read now.
    read_now = {
        unit: digest([str(home), _run([*command(unit), "-w", "-E", unit], home)])
        for unit in recipe.sources
        if is_open(unit)
    }

    def compiled(unit: Path, file: Path, *options: str) -> Path:
        return _object(
            file, [*command(unit), *options], home, search, [*key, read_now.get(unit, "")]
        )

    selected, rewritten = _rewritten(recipe, compiler, compiled) if recipe.rewrite else (None, {})

    def build(folder: Path) -> list[Path]:
        if compiler.is_clang and compiler.own_flags:
            tried = [each for each in recipe.flags if not re.match(r"-std=.*\+\+", each)]
            _run([tool.path, *tried, *_IGNORED_FLAGS_FAIL, "-###", ours / "harness/memory.c"], home)
        units = [*recipe.sources, *(_written(sources) / name for name in sources)]
        made = [compiled(unit, rewritten.get(unit, unit)) for unit in units]
        linker = [f"--ld-path={compiler.linker.path}"] if compiler.linker else []
        output = ["-Xlinker", f"--dependency-file={folder}/link.d", "-o", f"{folder}/program.elf"]
        objects = [each / "unit.o" for each in made]
        _run(
            [tool.path, *recipe.flags, *linker, "-static", *objects, *recipe.link_flags, *output],
            home,
        )
        read = (
            Path(name) for each in made for name in json.loads((each / "read.json").read_bytes())
        )
        every = {*read, *_listed_in(folder / "link.d", home)}
        return [path for path in every if not path.is_relative_to(paths.cache_root())]

    texts = [*recipe.flags, *recipe.link_flags, *map(str, recipe.sources), *read_now.values()]
    texts += map(str, rewritten.values())
    elf = cached("programs", [*key, *texts, *generated, *generated.values()], build) / "program.elf"
    program = read_program(elf, isa, tuple(recipe.extensions), versions[0], tuple(recipe.flags))
    return selected.noted_in(program) if selected else program
