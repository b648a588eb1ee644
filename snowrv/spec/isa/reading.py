"""Reads one instruction, from its function and from any description."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from snowrv.errors import BadInputError, unknown_name
from snowrv.spec.isa.consistency import contradictions
from snowrv.spec.isa.declarations import (
    SEWS,
    Declaration,
    declarations_of,
    description_keys,
    mistakes_in,
)
from snowrv.spec.isa.descriptions import MNEMONIC, ExtensionDescription, InstructionDescription
from snowrv.spec.isa.functions import Function, find_function, prose_of
from snowrv.spec.isa.model import Header, Instruction, function_name
from snowrv.spec.isa.operands import SIZED_IMMEDIATE
from snowrv.spec.isa.signatures import as_stated, described, signature_of
from snowrv.support.documents import read, validate
from snowrv.support.locations import place

EXTENSION_FILE = "extension.yaml"
_DESCRIBED_SOURCES = ("vd", "vs2", "vs2[0]", "vs1", "rd", "rs1", "rs2", "rs3")


def description_file(folder: Path, name: str) -> Path | None:
    """Its name may leave out the vendor's prefix."""
    files = (folder / f"{stem}.yaml" for stem in (name, name.partition(".")[2]))
    return next((file for file in files if file.exists() and file.name != EXTENSION_FILE), None)


def _declarations(
    function: Function,
    mnemonic: str,
    stated: Mapping[str, Any],
    extension: ExtensionDescription,
    headers: Sequence[Header],
) -> list[Declaration]:
    """None if its description names other sources, which leaves it free to call them anything."""
    every = declarations_of(function, mnemonic, "".join(header.text for header in headers))
    unclear = [*dict.fromkeys(mistakes_in(every[-1], function, extension))]
    if unclear and "sources" not in stated:
        raise BadInputError("\n".join(f"{function.place}: {mnemonic}: {why}" for why in unclear))
    own = description_keys(every[-1], extension).get("sources", {})
    sources = stated.get("sources", own)
    agrees = not unclear and isinstance(sources, dict) and sources.keys() == own.keys()
    return every if agrees else []


def _unusable_keys(
    spec: InstructionDescription, declared: Sequence[Declaration], extension: ExtensionDescription
) -> Iterator[tuple[str, str]]:
    known = extension.usable_immediates
    for name in spec.immediates:
        if name not in known and not SIZED_IMMEDIATE.fullmatch(name):
            yield "immediates", unknown_name("immediate", name, [*known, "uimmN", "simmN"])
    for name in () if declared else spec.sources:
        if name not in _DESCRIBED_SOURCES:
            yield "sources", unknown_name("source", name, _DESCRIBED_SOURCES)
    if not declared and not spec.elements and any(name[0] == "v" for name in spec.sources):
        yield "elements", "elements: is missing; a vector instruction needs {sew: 32, group: 1}"
    possible = [SEWS[index] for index, each in enumerate(declared) if each.argument]
    if spec.sews and not {*spec.sews} <= {*possible}:
        yield "sews", f"sews: its function must be a template, and has these: {possible}"
    if spec.elements and possible:
        yield "elements", "elements: a template has several SEWs, which `sews` may list"


def read_instruction(
    name: str,
    listed: int,
    extension: ExtensionDescription,
    folder: Path,
    headers: Sequence[Header],
    first_state: int,
) -> tuple[Instruction, list[str]]:
    """With any mistakes. Raises if too little of it is known for any further check."""
    header, file = headers[-1], description_file(folder, name)
    stated: Any = read(file, "YAML") if file else {"format": 1}
    if not isinstance(stated, dict):
        validate(InstructionDescription, stated, file or name)  # which refuses it
    mnemonic = str(stated.get("mnemonic", name))
    where = (
        place(file, "mnemonic") if file else place(folder / EXTENSION_FILE, "instructions", listed)
    )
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
    declared = _declarations(function, mnemonic, stated, extension, headers) if function else []
    derived = prose_of(function, mnemonic) if function else {}
    derived |= description_keys(declared[-1], extension) if declared else {}
    defined_at = function.place if function else where
    data, origin = {"mnemonic": mnemonic} | derived | stated, file or f"{defined_at}: {mnemonic}"
    spec = validate(InstructionDescription, data, origin, every_problem=True)
    if unusable := [*_unusable_keys(spec, declared, extension)]:
        lines = (f"{place(file, key) if file else defined_at}: {why}" for key, why in unusable)
        raise BadInputError("\n".join(lines))

    chosen = [each for sew, each in zip(SEWS, declared, strict=False) if sew in (spec.sews or SEWS)]
    signatures = tuple(
        signature_of(
            as_stated(each, spec, "sources" in stated), spec.immediates, extension, first_state
        )
        for each in chosen or [described(spec)]
    )
    instruction = Instruction(spec, extension, folder, file, defined_at, signatures)
    mistakes = [
        f"{instruction.place(key)}: {key if file else mnemonic}: {why}"
        for key, why in contradictions(instruction)
    ]
    if function and not function.is_inline:
        mistakes.append(f"{function.place}: {mnemonic}: its function must be constexpr")
    return instruction, mistakes if function else [*mistakes, missing]
