"""The implementations of each algorithm, as kernels.toml lists them, here and in a workspace."""

import re
from dataclasses import dataclass
from pathlib import Path

from pydantic import Field

from snowrv import paths, workspace
from snowrv.algorithms import ALGORITHMS
from snowrv.algorithms.base import Stream
from snowrv.algorithms.described import Interface, described_stream
from snowrv.documents import Format1, Section, load
from snowrv.errors import BadInputError, choose, unknown_name
from snowrv.isa import load_isa
from snowrv.lines import place
from snowrv.toolchain.program import Program, build_program

MICRO = "micro"  # in place of an algorithm's name


class Implementation(Section):
    role: str
    extensions: list[str]
    instructions_per_byte: int = 200


class _Variant(Section):
    of: str
    also: list[str] = Field(default_factory=list)
    role: str


class _AlgorithmSources(Section):
    title: str | None = None
    interface: Interface | None = None
    defines: list[str] = Field(default_factory=list)
    shared: list[str] = Field(default_factory=list)
    sources: dict[str, list[str]]


class _Manifest(Section):
    format: Format1
    implementations: dict[str, Implementation] = Field(default_factory=dict)
    variants: dict[str, _Variant] = Field(default_factory=dict)
    parts: dict[str, list[str]] = Field(default_factory=dict)
    algorithms: dict[str, _AlgorithmSources] = Field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Kernel:
    algorithm: str
    impl: str
    implementation: Implementation
    sources: tuple[str, ...]
    defines: tuple[str, ...]
    own_folder: Path | None = None  # a workspace's kernels/, if it is from there

    def __str__(self) -> str:
        return f"{self.algorithm}/{self.impl}"

    def build(self, compiler: str = "clang") -> Program:
        extensions = self.implementation.extensions
        return build_program(self.sources, extensions, compiler, self.defines, self.own_folder)


@dataclass(frozen=True)
class _Catalogue:
    implementations: dict[str, Implementation]
    parts: dict[str, list[str]]
    algorithms: dict[str, _AlgorithmSources]
    streams: dict[str, type[Stream]]
    kernels: dict[str, dict[str, Kernel]]


def _add_implementations(known: _Catalogue, manifest: _Manifest, file: Path) -> None:
    plain = known.implementations
    custom = [it.name.lower() for it in load_isa().extensions]
    for table in ("implementations", "variants"):
        for name, it in getattr(manifest, table).items():
            problem = None
            if name in plain:
                problem = f"'{name}' is already an implementation; choose another name"
            elif isinstance(it, _Variant) and it.of not in plain:
                problem = unknown_name("implementation", it.of, plain)
            elif isinstance(it, _Variant):
                extensions = [*plain[it.of].extensions, *it.also]
                it = plain[it.of].model_copy(update={"role": it.role, "extensions": extensions})
            elif unknown := [x for x in it.extensions if x[:1] in "xX" and x not in custom]:
                problem = unknown_name("extension", unknown[0], custom)
            if problem:
                raise BadInputError(f"{place(file, table, name)}: {problem}")
            plain[name] = it


def _add_algorithm(known: _Catalogue, name: str, entry: _AlgorithmSources, file: Path) -> None:
    """An entry for a built-in algorithm adds implementations to it."""
    own = None if file.parent == paths.KERNELS else file.parent
    if name == MICRO or (name in known.streams) == bool(entry.interface):
        state = "is built in, and has" if entry.interface or name == MICRO else "needs"
        raise BadInputError(f"{place(file, 'algorithms', name)}: '{name}' {state} an interface")
    glue, defines = list[str](), [*entry.defines]
    if entry.interface:
        if not (file.parent / entry.interface.reference).is_file():
            where = place(file, "algorithms", name, "interface", "reference")
            raise BadInputError(f"{where}: no file {file.parent / entry.interface.reference}")
        known.streams[name] = described_stream(name, entry.interface, file.parent)
        glue, defines = ["harness/batch.c"], [*defines, f"STREAM={entry.interface.function}"]
    first, kernels = known.algorithms.setdefault(name, entry), known.kernels.setdefault(name, {})
    inherited = [] if first is entry else first.shared
    defines += [] if first is entry else first.defines
    for impl, listed in entry.sources.items():
        names = [*inherited, *entry.shared, *listed, *glue]
        sources = [path for it in names for path in known.parts.get(it, [it])]
        found = [str(own / it) if own and (own / it).exists() else it for it in sources]
        problem = None
        if impl not in known.implementations:
            problem = unknown_name("implementation", impl, known.implementations)
        elif impl in kernels:
            problem = f"{name} already has a '{impl}' implementation; choose another name"
        elif missing := [it for it in found if not (paths.KERNELS / it).is_file()]:
            problem = f"no file {file.parent / missing[0]}"
        if problem:
            raise BadInputError(f"{place(file, 'algorithms', name, 'sources', impl)}: {problem}")
        kernels[impl] = Kernel(name, impl, known.implementations[impl], (*found,), (*defines,), own)


@workspace.read_once
def _catalogue() -> _Catalogue:
    known = _Catalogue({}, {}, {}, dict(ALGORITHMS), {})
    files = [folder / "kernels.toml" for folder in (paths.KERNELS, *workspace.folders("kernels"))]
    for file in filter(Path.exists, files):
        manifest = load(_Manifest, file, "TOML")
        known.parts.update(manifest.parts)
        _add_implementations(known, manifest, file)
        for name, entry in manifest.algorithms.items():
            _add_algorithm(known, name, entry, file)
    return known


@workspace.read_once
def _microbenchmarks() -> dict[str, Kernel]:
    source = "micro/benchmarks.S"
    names = re.findall(r"^benchmark (\w+)", (paths.KERNELS / source).read_text("utf-8"), re.M)
    return {name: Kernel(MICRO, name, implementations()["snow"], (source,), ()) for name in names}


def implementations() -> dict[str, Implementation]:
    return _catalogue().implementations


def stream_types() -> dict[str, type[Stream]]:
    return _catalogue().streams


def titles() -> dict[str, str]:
    return {name: it.title or name for name, it in _catalogue().algorithms.items()}


def kernels_of(algorithm: str) -> dict[str, Kernel]:
    if algorithm == MICRO:
        return _microbenchmarks()
    return choose("algorithm", algorithm, _catalogue().kernels)


def all_kernels() -> list[Kernel]:
    return [kernel for kernels in _catalogue().kernels.values() for kernel in kernels.values()]


def find_kernel(algorithm: str, impl: str) -> Kernel:
    kernels = kernels_of(algorithm)
    if impl in implementations() and impl not in kernels:
        raise BadInputError(
            f"{algorithm} has no '{impl}' implementation. Choose from: {', '.join(kernels)}"
        )
    return choose("implementation", impl, kernels)
