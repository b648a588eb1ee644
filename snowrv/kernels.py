"""The implementations of each algorithm, as kernels/kernels.toml lists them."""

import re
from dataclasses import dataclass
from functools import cache

from pydantic import Field

from snowrv import paths
from snowrv.documents import Format1, Section, load
from snowrv.errors import BadInputError, choose
from snowrv.toolchain.program import Program, build_program

MICRO = "micro"  # in place of an algorithm's name


class Implementation(Section):
    role: str
    extensions: list[str]
    instructions_per_byte: int = 200


class _Variant(Section):
    of: str
    role: str


class _AlgorithmSources(Section):
    defines: list[str] = Field(default_factory=list)
    shared: list[str]
    sources: dict[str, list[str]]


class _Manifest(Section):
    format: Format1
    implementations: dict[str, Implementation]
    variants: dict[str, _Variant] = Field(default_factory=dict)
    parts: dict[str, list[str]]
    algorithms: dict[str, _AlgorithmSources]


@dataclass(frozen=True, eq=False)
class Kernel:
    algorithm: str
    impl: str
    implementation: Implementation
    sources: tuple[str, ...]
    defines: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.algorithm}/{self.impl}"

    @property
    def is_variant(self) -> bool:
        return self.impl in _manifest().variants

    def build(self, compiler: str = "clang") -> Program:
        return build_program(self.sources, self.implementation.extensions, compiler, self.defines)


@cache
def _manifest() -> _Manifest:
    return load(_Manifest, paths.KERNELS / "kernels.toml", "TOML")


@cache
def implementations() -> dict[str, Implementation]:
    plain = _manifest().implementations
    return plain | {
        name: choose("implementation", it.of, plain).model_copy(update={"role": it.role})
        for name, it in _manifest().variants.items()
    }


@cache
def _microbenchmarks() -> dict[str, Kernel]:
    source = "micro/benchmarks.S"
    names = re.findall(r"^benchmark (\w+)", (paths.KERNELS / source).read_text("utf-8"), re.M)
    return {name: Kernel(MICRO, name, implementations()["snow"], (source,), ()) for name in names}


def kernels_of(algorithm: str) -> dict[str, Kernel]:
    if algorithm == MICRO:
        return _microbenchmarks()
    entry = choose("algorithm", algorithm, _manifest().algorithms)

    def kernel(impl: str) -> Kernel:
        names = [*entry.shared, *entry.sources[impl]]
        sources = tuple(path for name in names for path in _manifest().parts.get(name, [name]))
        return Kernel(algorithm, impl, implementations()[impl], sources, tuple(entry.defines))

    return {impl: kernel(impl) for impl in entry.sources}


def all_kernels() -> list[Kernel]:
    return [kernel for name in _manifest().algorithms for kernel in kernels_of(name).values()]


def find_kernel(algorithm: str, impl: str) -> Kernel:
    kernels = kernels_of(algorithm)
    if impl in implementations() and impl not in kernels:
        raise BadInputError(
            f"{algorithm} has no '{impl}' implementation. Choose from: {', '.join(kernels)}"
        )
    return choose("implementation", impl, kernels)
