"""Reads folders of descriptions, and reports all of their mistakes at once."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from snowrv.errors import BadInputError, unknown_name
from snowrv.spec.isa.consistency import contradictions
from snowrv.spec.isa.descriptions import ExtensionDescription, InstructionDescription
from snowrv.spec.isa.encodings import clashes
from snowrv.spec.isa.model import SEMANTICS, Header, Instruction, Isa
from snowrv.spec.isa.semantics import operation_source, read_header
from snowrv.support import migrations, paths, workspace
from snowrv.support.documents import load
from snowrv.support.locations import place


@contextmanager
def _noting(problems: list[str]) -> Iterator[None]:
    try:
        yield
    except BadInputError as error:
        problems.append(str(error))


def _instruction(path: Path, extension: ExtensionDescription, problems: list[str]) -> Instruction:
    """Raises if too little of it is known for any further check."""
    spec = load(InstructionDescription, path, "YAML", every_problem=True)
    known = extension.usable_immediates
    unknown = [name for name in spec.immediates if name not in known]
    if lines := [unknown_name("immediate", name, known) for name in unknown]:
        raise BadInputError("\n".join(f"{place(path, 'immediates')}: {line}" for line in lines))
    instruction = Instruction(spec, extension, path)
    problems += [f"{place(path, key)}: {key}: {why}" for key, why in contradictions(instruction)]
    return instruction


def _members(
    folder: Path, extension: ExtensionDescription, problems: list[str]
) -> list[Instruction]:
    listed, found = [folder / f"{name}.yaml" for name in extension.instructions], []
    for stray in sorted(set(folder.glob("*.yaml")) - {*listed, folder / "extension.yaml"}):
        problems.append(f"{stray}: add '{stray.stem}' to the instructions in extension.yaml")
    for index, path in enumerate(listed):
        with _noting(problems):
            if not path.exists():
                where = place(folder / "extension.yaml", "instructions", index)
                raise BadInputError(f"{where}: there is no {path.name} beside it")
            found.append(_instruction(path, extension, problems))
    return found


def _with_extension(isa: Isa, file: Path, problems: list[str]) -> Isa:
    """An extension may have a semantics header of its own."""
    extension = load(ExtensionDescription, file, "YAML", every_problem=True)
    if any(earlier.name == extension.name for earlier in isa.extensions):
        raise BadInputError(f"{place(file, 'name')}: {extension.name} is taken; rename it")
    members, own = _members(file.parent, extension, problems), file.with_name(SEMANTICS)
    needs_own = file.parents[1] != isa.folder or own.exists()
    headers = dict(isa.headers)
    if needs_own:
        text = migrations.semantics(read_header(own).text, {each.vendor for each in members})
        headers[f"{extension.name}.hpp"] = Header(own, text)
    isa = Isa(isa.folder, (*isa.extensions, extension), (*isa.instructions, *members), headers)
    for member in members if needs_own else ():
        with _noting(problems):
            operation_source(isa, member)  # says if it is missing, more clearly than a compiler
    return isa


def _extended(isa: Isa, folder: Path) -> Isa:
    problems: list[str] = []
    for file in sorted(folder.glob("*/extension.yaml")):
        with _noting(problems):
            isa = _with_extension(isa, file, problems)
    problems += clashes(isa.instructions)
    if problems:
        raise BadInputError("\n".join(problems))
    return isa


def _read(folder: Path) -> Isa:
    headers = {path.name: read_header(path) for path in sorted(folder.glob("*.hpp"))}
    return _extended(Isa(folder, (), (), headers), folder)


@workspace.read_once
def built_in_isa() -> Isa:
    return _read(paths.ISA_SPEC)


@workspace.read_once
def _with_workspace() -> Isa:
    isa = built_in_isa()
    for folder in workspace.folders("isa-spec"):
        isa = _extended(isa, folder)
    return isa


def load_isa(folder: Path | None = None) -> Isa:
    return _read(folder) if folder else _with_workspace()


def isa_for(extensions: Sequence[str]) -> Isa:
    """A program that has none of a workspace's extensions needs no tool built for them."""
    own = load_isa().extensions[len(built_in_isa().extensions) :]
    needs_own = any(extension.name.lower() in extensions for extension in own)
    return load_isa() if needs_own else built_in_isa()
