"""Reads folders of extensions, and reports all of their mistakes at once."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from snowrv.errors import BadInputError
from snowrv.spec.isa.descriptions import ExtensionDescription
from snowrv.spec.isa.encodings import Encodings
from snowrv.spec.isa.model import SEMANTICS, Header, Instruction, Isa
from snowrv.spec.isa.reading import EXTENSION_FILE, description_file, read_instruction
from snowrv.spec.isa.semantics import read_header
from snowrv.spec.isa.state import MOST_STATE_REGISTERS, state_functions, state_mnemonics
from snowrv.support import migrations, paths, workspace
from snowrv.support.documents import load
from snowrv.support.locations import place


class DescriptionError(BadInputError):
    """`isa` has the instructions that could be read, in which a compiler may find more mistakes."""

    def __init__(self, message: str, isa: Isa | None = None) -> None:
        super().__init__(message)
        self.isa = isa


@contextmanager
def _noting(problems: list[str]) -> Iterator[None]:
    try:
        yield
    except BadInputError as error:
        problems.append(str(error))


def _with_extension(isa: Isa, file: Path, problems: list[str]) -> Isa:
    """An extension may have a semantics header of its own."""
    extension = load(ExtensionDescription, file, "YAML", every_problem=True)
    if any(earlier.name == extension.name for earlier in isa.extensions):
        raise BadInputError(f"{place(file, 'name')}: {extension.name} is taken; rename it")
    first_state = sum(len(earlier.state) for earlier in isa.extensions)
    if first_state + len(extension.state) > MOST_STATE_REGISTERS:
        limit = f"all extensions together may have {MOST_STATE_REGISTERS} state registers"
        raise BadInputError(f"{place(file, 'state')}: {limit}")
    folder, own, members = file.parent, file.with_name(SEMANTICS), list[Instruction]()
    with_files = {file, *(description_file(folder, name) for name in extension.instructions)}
    for stray in sorted({*folder.glob("*.yaml")} - with_files):
        problems.append(f"{stray}: add '{stray.stem}' to the instructions in {EXTENSION_FILE}")
    needs_own = file.parents[1] != isa.folder or own.exists() or bool(extension.state)
    headers = [isa.headers[SEMANTICS], *([read_header(own)] if needs_own else [])]

    def read_members(names: Iterable[str]) -> None:
        for listed, name in enumerate(names):
            with _noting(problems):
                member, mistakes = read_instruction(
                    name, listed, extension, folder, headers, first_state
                )
                members.append(member)
                problems.extend(mistakes)

    read_members(extension.instructions)
    if members and extension.state:
        vendor = members[0].vendor
        headers[-1] = Header(own, headers[-1].text + state_functions(extension, vendor, file))
        read_members(state_mnemonics(extension, vendor))
    named = dict(isa.headers)
    if needs_own:
        text = migrations.semantics(headers[-1].text, {each.vendor for each in members})
        named[f"{extension.name}.hpp"] = Header(own, text)
    return Isa(isa.folder, (*isa.extensions, extension), (*isa.instructions, *members), named)


def _extended(isa: Isa, folder: Path) -> Isa:
    problems: list[str] = []
    files = sorted(folder.glob(f"*/{EXTENSION_FILE}"))
    for file in files:
        with _noting(problems):
            isa = _with_extension(isa, file, problems)
    with _noting(problems):
        encodings = Encodings([file.parent for file in files])
        isa = replace(isa, instructions=(*encodings.given_to(isa.instructions),))
        if not (problems := problems + encodings.problems):
            encodings.save()
    if problems:
        raise DescriptionError("\n".join(problems), isa)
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
