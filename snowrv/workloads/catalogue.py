"""The workloads and their kernels, from each kernels.toml: ours, and then a workspace's."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

from snowrv.errors import BadInputError, choose, unknown_name
from snowrv.spec.core import Core, has_vectors
from snowrv.spec.isa.loading import load_isa
from snowrv.support import migrations, paths, workspace
from snowrv.support.documents import read, validate
from snowrv.support.labels import distinct_labels
from snowrv.support.locations import located
from snowrv.support.python import PythonFunction
from snowrv.workloads.c_reference import CFunction
from snowrv.workloads.interface import Interface
from snowrv.workloads.manifest import Algorithm, Implementation, Manifest, Part, Speedup, Variant
from snowrv.workloads.signature import factors
from snowrv.workloads.workload import Workload

BUILT_IN_FOLDERS = (paths.KERNELS, paths.STUDY_KERNELS)
_XLENS = (64, 32)


@dataclass(frozen=True, eq=False)
class Kernel:
    workload: Workload
    impl: str
    implementation: Implementation
    sources: tuple[Path, ...]
    defines: tuple[str, ...]
    folders: tuple[Path, ...]  # those of its manifest and the earlier ones, which hold its headers
    name: str | None = None  # if it is one of several that its implementation has
    choices: tuple["Kernel", ...] = ()  # if it stands for those, of which the fastest counts
    xlen: int = 64
    twin: "Kernel | None" = None  # its RV32 form, if it has both

    def why_unfit(self, core: Core) -> str | None:
        """What it needs that the core cannot have."""
        if has_vectors(self.implementation.extensions) and not core.settings.vector:
            return f"{self} needs vectors, and core {core.name} has no vector unit"
        if core.settings.xlen != self.xlen and not self.twin:
            return f"{self} is for RV{self.xlen}, and core {core.name} is RV{core.settings.xlen}"
        return None

    def on(self, core: Core) -> "Kernel":
        """Its form for that core."""
        if problem := self.why_unfit(core):
            others = catalogue().kernels.get(self.algorithm, {}).items()
            fit = ", ".join(impl for impl, other in others if not other.why_unfit(core))
            raise BadInputError(f"{problem}. Choose from: {fit}" if fit else problem)
        return self.twin if self.twin and core.settings.xlen != self.xlen else self

    @property
    def forms(self) -> tuple["Kernel", ...]:
        return (self, self.twin) if self.twin else (self,)

    @property
    def each(self) -> tuple["Kernel", ...]:
        return self.choices or (self,)

    @property
    def full_impl(self) -> str:
        return ":".join(filter(None, [self.impl, self.name]))

    @property
    def algorithm(self) -> str:
        return self.workload.name

    def __str__(self) -> str:
        return self.algorithm if self.workload.is_program else f"{self.algorithm}/{self.full_impl}"


@dataclass(frozen=True)
class Catalogue:
    implementations: dict[str, Implementation] = field(default_factory=dict)
    speedups: dict[str, Speedup] = field(default_factory=dict)
    generated: dict[str, PythonFunction] = field(default_factory=dict)
    parts: dict[str, Part] = field(default_factory=dict)
    algorithms: dict[str, Algorithm] = field(default_factory=dict)  # each one's first entry
    workloads: dict[str, Workload] = field(default_factory=dict)
    views: dict[str, tuple[str, PythonFunction]] = field(default_factory=dict)  # with an algorithm
    kernels: dict[str, dict[str, Kernel]] = field(default_factory=dict)


def _selecting(implementation: Implementation, names: Sequence[str]) -> Implementation:
    """It gains the extensions whose instructions the compiler is to select."""
    own = (each.extension.name.lower() for each in load_isa().named(names))
    extensions = [*dict.fromkeys([*implementation.extensions, *own])]
    select = [*dict.fromkeys([*implementation.select, *names])]
    return implementation.model_copy(update={"extensions": extensions, "select": select})


@lru_cache(maxsize=1024)
def selecting(kernel: Kernel, names: tuple[str, ...]) -> Kernel:
    """The same kernel, in which the compiler also selects those extensions or instructions."""
    if {*names} <= {*kernel.implementation.select}:
        return kernel
    return replace(
        kernel,
        implementation=_selecting(kernel.implementation, names),
        choices=tuple(selecting(each, names) for each in kernel.choices),
        twin=kernel.twin and selecting(kernel.twin, names),
    )


def _add_implementation(known: Catalogue, name: str, entry: Implementation | Variant) -> None:
    """It may have the name of one of ours. Our kernels keep ours."""
    if any(name in speedup.over for speedup in known.speedups.values()):
        raise BadInputError(f"'{name}' is already an implementation; choose another name")
    selected = entry.select
    if isinstance(entry, Variant):
        base = choose("implementation", entry.of, known.implementations)
        extensions = [*base.extensions, *entry.also]
        entry = base.model_copy(
            update={"role": entry.role, "extensions": extensions, "colour": None}
        )
    custom = [extension.name.lower() for extension in load_isa().extensions]
    for extension in entry.extensions:
        if extension[:1] in "xX" and extension not in custom:
            raise BadInputError(unknown_name("extension", extension, custom))
    known.implementations[name] = _selecting(entry, selected)


def _reference(
    named: list[str], function: str, defines: list[str], folders: tuple[Path, ...]
) -> PythonFunction | CFunction:
    file, _, own_name = named[0].partition(":")
    if file.endswith(".c"):
        files = (_find_source(each, folders) for each in (file, *named[1:]))
        flags = (*(f"-I{each}" for each in folders[::-1]), *(f"-D{each}" for each in defines))
        return CFunction((*files,), own_name or function, flags)
    if named[1:]:
        raise BadInputError("only a reference in C has several files")
    return PythonFunction.named(named[0], folders[-1], "reference")


def _workload(
    name: str, interface: Interface, defines: list[str], folders: tuple[Path, ...]
) -> Workload:
    function, named = interface.function or name, interface.reference
    return Workload(
        name,
        function,
        interface.signature,
        _reference(named, function, defines, folders) if named else None,
        interface.open,
        interface.open_batch,
        tuple(interface.timed_sizes.items()),
        factors(interface.elements) if interface.elements else (),
    )


def _find_source(name: str, folders: tuple[Path, ...]) -> Path:
    for folder in reversed(folders):
        if (folder / name).is_file():
            return folder / name
    raise BadInputError(f"no file {folders[-1] / name}")


def _files_of(names: list[str], parts: dict[str, Part], xlen: int) -> list[str] | None:
    """A part may use others. Within itself, its own name is a file's."""
    files: list[str] = []
    for name in names:
        others = {key: part for key, part in parts.items() if key != name}
        part = parts.get(name)
        own = part.get(f"rv{xlen}") if isinstance(part, dict) else part
        found = [name] if part is None else own and _files_of(own, others, xlen)
        if found is None:
            return None
        files += found
    return files


def _joined(forms: Sequence[Kernel | None]) -> Kernel:
    """From its forms for RV64 and RV32."""
    if not (present := [form for form in forms if form]):
        raise BadInputError("its parts have sources for neither RV32 nor RV64")
    return replace(present[0], twin=present[1]) if present[1:] else present[0]


def _kernels(
    known: Catalogue, name: str, entry: Algorithm, impl: str, folders: tuple[Path, ...]
) -> list[Kernel]:
    first, workload = known.algorithms[name], known.workloads[name]
    shared = entry.shared if first is entry else [*first.shared, *entry.shared]
    defines = tuple(entry.defines if first is entry else [*entry.defines, *first.defines])
    if folders[-1] not in BUILT_IN_FOLDERS:
        mnemonics = (instruction.mnemonic for instruction in load_isa().instructions)
        defines += tuple(migrations.intrinsic_defines(folders[-1], mnemonics))
    implementation = choose("implementation", impl, known.implementations)

    def form(own: list[str], xlen: int, label: str | None) -> Kernel | None:
        listed = _files_of([*shared, *own], known.parts, xlen)
        if listed is None or implementation.xlen not in (None, xlen):
            return None
        files = (each for each in dict.fromkeys(listed) if not each.startswith("-D"))
        sources = tuple(_find_source(file, folders) for file in files)
        macros = (*defines, *(each[2:] for each in listed if each.startswith("-D")))
        return Kernel(workload, impl, implementation, sources, macros, folders, label, xlen=xlen)

    def built_from(own: list[str], label: str | None = None) -> Kernel:
        return _joined([form(own, xlen, label) for xlen in _XLENS])

    def standing_for(choices: Sequence[Kernel]) -> Kernel | None:
        return replace(choices[0], name=None, choices=(*choices,), twin=None) if choices else None

    if isinstance(stated := entry.sources[impl], dict):
        if entry.functions:
            raise BadInputError("with functions, each implementation has one list of sources")
        forms = [each for label, own in stated.items() for each in built_from(own, label).forms]
        by_xlen = ([each for each in forms if each.xlen == xlen] for xlen in _XLENS)
        return [_joined([*map(standing_for, by_xlen)])]
    kernel = built_from(stated)
    if not entry.functions:
        return [kernel]
    try:
        found = migrations.functions(entry.functions, kernel.sources)
    except re.error as error:
        raise BadInputError("functions must be a list of names") from error

    def timing(function: str) -> Kernel:
        own = replace(workload, function=function)
        return _joined([replace(each, impl=function, workload=own) for each in kernel.forms])

    return list(map(timing, found))


def _with_inherited(known: Catalogue, entry: Algorithm) -> Algorithm:
    if not entry.like:
        return entry
    base = choose("algorithm", entry.like, known.algorithms)
    for impl in entry.without:
        choose("implementation", impl, base.sources)
    sources = {impl: own for impl, own in base.sources.items() if impl not in entry.without}
    inherited = {"shared": [*base.shared, *entry.shared], "sources": sources | entry.sources}
    return entry.model_copy(update=inherited)


def _add_algorithm(
    known: Catalogue, name: str, entry: Algorithm, folders: tuple[Path, ...]
) -> None:
    """An entry for an earlier algorithm adds implementations to it."""
    folder = folders[-1]
    file = folder / "kernels.toml"
    with located(file, "algorithms", name):
        if (name in known.workloads) == bool(entry.interface):
            state = "is built in, and has" if entry.interface else "needs"
            raise BadInputError(f"'{name}' {state} an interface")
        if not (entry := _with_inherited(known, entry)).sources:
            raise BadInputError("it needs sources, or an algorithm that it is like")
        for view, text in entry.views.items():
            if view in known.views:
                workspace.note_replacement(file, f"view {view}")
            known.views[view] = name, PythonFunction.named(text, folder)
    if entry.interface:
        with located(file, "algorithms", name, "interface", "reference"):
            known.workloads[name] = _workload(name, entry.interface, entry.defines, folders)
    known.algorithms.setdefault(name, entry)
    kernels = known.kernels.setdefault(name, {})
    for impl in entry.sources:
        with located(file, "algorithms", name, "sources", impl):
            for kernel in _kernels(known, name, entry, impl, folders):
                if earlier := kernels.get(kernel.impl):
                    if earlier.implementation is kernel.implementation:
                        problem = f"{name} already has a '{kernel.impl}' implementation"
                        raise BadInputError(f"{problem}; choose another name")
                    workspace.note_replacement(file, f"kernel {earlier}")
                kernels[kernel.impl] = kernel


def _add_manifest(known: Catalogue, folders: tuple[Path, ...]) -> None:
    file = folders[-1] / "kernels.toml"
    manifest = validate(Manifest, migrations.manifest(read(file, "TOML"), file.parent), file)
    known.parts.update(manifest.parts)
    for table in ("implementations", "variants"):
        for name, entry in getattr(manifest, table).items():
            with located(file, table, name):
                _add_implementation(known, name, entry)
    for name, speedup in manifest.speedups.items():
        with located(file, "speedups", name):
            if known.speedups.setdefault(name, speedup) is not speedup:
                raise BadInputError(f"'{name}' is already a speed-up; choose another name")
            for impl in speedup.over:
                choose("implementation", impl, known.implementations)
    for name, text in manifest.generated.items():
        if name in known.generated:
            workspace.note_replacement(file, f"header {name}")
        with located(file, "generated", name):
            known.generated[name] = PythonFunction.named(text, file.parent)
    for name, algorithm in manifest.algorithms.items():
        _add_algorithm(known, name, algorithm, folders)


@workspace.read_once
def catalogue() -> Catalogue:
    known, folders = Catalogue(), (*BUILT_IN_FOLDERS, *workspace.folders("kernels"))
    for count, folder in enumerate(folders, start=1):
        if (folder / "kernels.toml").exists():
            _add_manifest(known, folders[:count])
    return known


@workspace.read_once
def titles() -> dict[str, str]:
    algorithms = catalogue().algorithms
    stated = (entry.title or name for name, entry in algorithms.items())
    return dict(zip(algorithms, distinct_labels(stated), strict=True))


def implementations() -> dict[str, Implementation]:
    return catalogue().implementations


def spelling(name: str) -> str:
    """Without its case, its spacing, and the key's size that a standard puts first."""
    return re.sub(r"^(128|256)\W|\W", "", name.strip().lower())


def algorithm_named(name: str) -> str:
    """By its name, an alias or its title. What names none stays as it is."""
    algorithms = catalogue().algorithms
    if name in algorithms:
        return name
    found = [
        own
        for own, entry in algorithms.items()
        if spelling(name) in map(spelling, [own, entry.title or own, *entry.aliases])
    ]
    return found[0] if len(found) == 1 else name


def find_workload(algorithm: str) -> Workload:
    return choose("algorithm", algorithm_named(algorithm), catalogue().workloads)


def kernels_of(algorithm: str) -> dict[str, Kernel]:
    return choose("algorithm", algorithm_named(algorithm), catalogue().kernels)


def all_kernels() -> list[Kernel]:
    """All but the microbenchmarks."""
    every = (kernel for kernels in catalogue().kernels.values() for kernel in kernels.values())
    return [kernel for kernel in every if not kernel.workload.repeats]


def _named(kernel: Kernel) -> list[Kernel]:
    """Each of its choices, for RV64 if it can be."""
    choices = [each for form in kernel.forms for each in form.choices]
    return [each for each in choices if not any(other.twin is each for other in choices)]


def kernel_names() -> list[str]:
    """Each IMPL:KERNEL that any algorithm has."""
    every = (kernel for kernels in catalogue().kernels.values() for kernel in kernels.values())
    return list(dict.fromkeys(each.full_impl for kernel in every for each in _named(kernel)))


def named_kernels(algorithm: str) -> dict[str, Kernel]:
    """By implementation, and as IMPL:KERNEL where one has several."""
    kernels = kernels_of(algorithm)
    return kernels | {
        each.full_impl: each for kernel in kernels.values() for each in _named(kernel)
    }


def find_kernel(algorithm: str, impl: str) -> Kernel:
    kernels = kernels_of(algorithm)
    if impl in implementations() and impl not in kernels:
        raise BadInputError(
            f"{algorithm} has no '{impl}' implementation. Choose from: {', '.join(kernels)}"
        )
    kind = "microbenchmark" if find_workload(algorithm).repeats else "implementation"
    return choose(kind, impl, named_kernels(algorithm) if ":" in impl else kernels)
