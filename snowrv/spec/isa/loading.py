"""Reads folders of extensions, and reports all of their mistakes at once."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from snowrv.errors import BadInputError, unknown_name
from snowrv.spec.isa.consistency import contradictions
from snowrv.spec.isa.descriptions import MNEMONIC, ExtensionDescription, InstructionDescription
from snowrv.spec.isa.encodings import Encodings
from snowrv.spec.isa.fields import SIZED_IMMEDIATE
from snowrv.spec.isa.functions import Function, find_function, operands_of, prose_of
from snowrv.spec.isa.model import SEMANTICS, Header, Instruction, Isa, function_name
from snowrv.spec.isa.semantics import read_header
from snowrv.support import migrations, paths, workspace
from snowrv.support.documents import load, read, validate
from snowrv.support.locations import place

_EXTENSION = "extension.yaml"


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


def _description_file(folder: Path, name: str) -> Path | None:
    """Its name may leave out the vendor's prefix."""
    files = (folder / f"{stem}.yaml" for stem in (name, name.partition(".")[2]))
    return next((file for file in files if file.exists() and file.name != _EXTENSION), None)


def _from_function(
    function: Function,
    mnemonic: str,
    stated: Mapping[str, Any],
    extension: ExtensionDescription,
    headers: Sequence[Header],
) -> dict[str, Any]:
    """A description that names the sources leaves the function free to call them anything."""
    texts = "".join(header.text for header in headers)
    operands, unclear = operands_of(function, mnemonic, texts, extension.usable_immediates)
    if unclear and "sources" not in stated:
        raise BadInputError("\n".join(f"{function.place}: {mnemonic}: {why}" for why in unclear))
    sources = stated.get("sources", operands.get("sources"))
    agrees = isinstance(sources, dict) and sources.keys() == operands.get("sources", {}).keys()
    return prose_of(function, mnemonic) | (operands if agrees else {})


def _instruction(
    listed: int, extension: ExtensionDescription, folder: Path, headers: Sequence[Header]
) -> tuple[Instruction, list[str]]:
    """With any mistakes. Raises if too little of it is known for any further check."""
    name, header = extension.instructions[listed], headers[-1]
    file = _description_file(folder, name)
    stated: Any = read(file, "YAML") if file else {"format": 1}
    if not isinstance(stated, dict):
        validate(InstructionDescription, stated, file or name)  # which refuses it
    mnemonic = str(stated.get("mnemonic", name))
    where = place(file, "mnemonic") if file else place(folder / _EXTENSION, "instructions", listed)
    if not file and not re.fullmatch(MNEMONIC, name):
        raise BadInputError(
            f"{where}: there is no {name}.yaml beside it, and '{name}' is no mnemonic. One has a "
            "vendor's prefix, and lower-case letters and digits, as in acme.mac or acme.vmac.vv"
        )
    function = find_function(header.text, wanted := function_name(mnemonic))
    missing = (
        f"{where}: define constexpr {wanted} in {header.path}, "
        f"in namespace {mnemonic.partition('.')[0]}"
    )
    if not function and "sources" not in stated:
        raise BadInputError(missing)
    derived = _from_function(function, mnemonic, stated, extension, headers) if function else {}
    defined_at = function.place if function else where
    data, origin = {"mnemonic": mnemonic} | derived | stated, file or f"{defined_at}: {mnemonic}"
    spec = validate(InstructionDescription, data, origin, every_problem=True)
    instruction = Instruction(spec, extension, folder, file, defined_at)
    known = extension.usable_immediates
    unsized = [each for each in spec.immediates if not SIZED_IMMEDIATE.fullmatch(each)]
    choices = [*known, "uimmN", "simmN"]
    if lines := [unknown_name("immediate", each, choices) for each in unsized if each not in known]:
        raise BadInputError("\n".join(f"{instruction.place('immediates')}: {it}" for it in lines))
    mistakes = [f"{instruction.place(key)}: {key}: {it}" for key, it in contradictions(instruction)]
    if function and not function.is_inline:
        mistakes.append(f"{function.place}: {mnemonic}: its function must be constexpr")
    return instruction, mistakes if function else [*mistakes, missing]


def _with_extension(isa: Isa, file: Path, problems: list[str]) -> Isa:
    """An extension may have a semantics header of its own."""
    extension = load(ExtensionDescription, file, "YAML", every_problem=True)
    if any(earlier.name == extension.name for earlier in isa.extensions):
        raise BadInputError(f"{place(file, 'name')}: {extension.name} is taken; rename it")
    folder, own, members = file.parent, file.with_name(SEMANTICS), list[Instruction]()
    described = {file, *(_description_file(folder, name) for name in extension.instructions)}
    for stray in sorted({*folder.glob("*.yaml")} - described):
        problems.append(f"{stray}: add '{stray.stem}' to the instructions in {_EXTENSION}")
    needs_own = file.parents[1] != isa.folder or own.exists()
    headers = [isa.headers[SEMANTICS], *([read_header(own)] if needs_own else [])]
    for listed in range(len(extension.instructions)):
        with _noting(problems):
            member, mistakes = _instruction(listed, extension, folder, headers)
            members.append(member)
            problems += mistakes
    named = dict(isa.headers)
    if needs_own:
        text = migrations.semantics(headers[-1].text, {each.vendor for each in members})
        named[f"{extension.name}.hpp"] = Header(own, text)
    return Isa(isa.folder, (*isa.extensions, extension), (*isa.instructions, *members), named)


def _extended(isa: Isa, folder: Path) -> Isa:
    problems: list[str] = []
    files = sorted(folder.glob(f"*/{_EXTENSION}"))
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
