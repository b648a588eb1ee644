"""Reads folders of descriptions, and refuses those that clash."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, product
from pathlib import Path

from snowrv.errors import BadInputError, unknown_name
from snowrv.spec.isa.model import (
    SEMANTICS,
    Encoding,
    ExtensionDescription,
    Instruction,
    InstructionDescription,
    Isa,
)
from snowrv.spec.isa.semantics import operation_source, read_header
from snowrv.support import paths, workspace
from snowrv.support.documents import load
from snowrv.support.locations import place


def _load_instructions(folder: Path, extension: ExtensionDescription) -> Iterator[Instruction]:
    listed = [folder / f"{name}.yaml" for name in extension.instructions]
    for stray in sorted(set(folder.glob("*.yaml")) - {*listed, folder / "extension.yaml"}):
        raise BadInputError(f"{stray}: add '{stray.stem}' to the instructions in extension.yaml")
    for index, path in enumerate(listed):
        if not path.exists():
            where = place(folder / "extension.yaml", "instructions", index)
            raise BadInputError(f"{where}: there is no {path.name} beside it")
        instruction = Instruction(load(InstructionDescription, path, "YAML"), extension, path)
        for name in instruction.spec.immediates:
            if name not in extension.immediates:
                problem = unknown_name("immediate", name, extension.immediates)
                raise BadInputError(f"{place(path, 'immediates')}: {problem}")
        taken = instruction.match
        for immediate in instruction.immediates:
            if taken & immediate.mask:
                raise BadInputError(
                    f"{place(path, 'encoding')}: the bits of '{immediate.name}' must be zero in "
                    "funct6, and belong to no other immediate"
                )
            taken |= immediate.mask
        yield instruction


def _overlap(a: Instruction, b: Instruction) -> bool:
    return (a.match ^ b.match) & a.mask & b.mask == 0


def _free_encoding(instruction: Instruction, everything: Sequence[Instruction]) -> str:
    others = [other for other in everything if other is not instruction and other.spec.encoding]
    for funct3, funct6 in product([2, 0, 1, 3, 4, 5, 6, 7], range(64)):
        encoding = Encoding(funct6=funct6, funct3=funct3)
        trial = replace(
            instruction, spec=instruction.spec.model_copy(update={"encoding": encoding})
        )
        fits = instruction.spec.fits(encoding) and trial.match & ~trial.mask == 0
        if fits and not any(_overlap(trial, other) for other in others):
            return f"this one is free: encoding: {{funct6: {funct6:#08b}, funct3: {funct3:#05b}}}"
    return "its opcode is full, so choose another"


def _refuse_clashes(instructions: Sequence[Instruction]) -> None:
    for instruction in instructions:
        if not instruction.spec.encoding:
            advice = _free_encoding(instruction, instructions)
            raise BadInputError(
                f"{place(instruction.path, 'mnemonic')}: it has no encoding; {advice}"
            )
    for a, b in combinations(instructions, 2):
        both = f"{b.mnemonic} and {a.mnemonic} ({a.path})"
        if a.function == b.function:
            raise BadInputError(
                f"{place(b.path, 'mnemonic')}: {both} have the same name; rename one"
            )
        if _overlap(a, b):
            raise BadInputError(
                f"{place(b.path, 'encoding')}: {both} overlap: {a.match | b.match:#010x} encodes "
                f"both; {_free_encoding(b, instructions)}"
            )


def _extended(isa: Isa, folder: Path) -> Isa:
    """An extension may have a semantics header of its own."""
    for file in sorted(folder.glob("*/extension.yaml")):
        extension = load(ExtensionDescription, file, "YAML")
        if any(earlier.name == extension.name for earlier in isa.extensions):
            raise BadInputError(f"{place(file, 'name')}: {extension.name} is taken; rename it")
        own = file.with_name(SEMANTICS)
        needs_own = folder != isa.folder or own.exists()
        isa = Isa(
            isa.folder,
            (*isa.extensions, extension),
            (*isa.instructions, *_load_instructions(file.parent, extension)),
            isa.headers | ({f"{extension.name}.hpp": read_header(own)} if needs_own else {}),
        )
    _refuse_clashes(isa.instructions)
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
    for instruction in isa.instructions:
        operation_source(isa, instruction)  # says if it is missing, more clearly than a compiler
    return isa


def load_isa(folder: Path | None = None) -> Isa:
    return _read(folder) if folder else _with_workspace()


def isa_for(extensions: Sequence[str]) -> Isa:
    """A program that has none of a workspace's extensions needs no tool built for them."""
    own = load_isa().extensions[len(built_in_isa().extensions) :]
    return (
        load_isa()
        if any(extension.name.lower() in extensions for extension in own)
        else built_in_isa()
    )
