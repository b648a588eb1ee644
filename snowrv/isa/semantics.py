"""Cuts instructions' functions out of the semantics headers."""

import re
from collections.abc import Collection

from snowrv.errors import BadInputError
from snowrv.isa.model import Instruction, Isa
from snowrv.lines import place


def _definition(instruction: Instruction, header: str) -> str | None:
    start = re.search(
        rf"^constexpr [^(\n]+ {instruction.function}\([^{{]*\{{", header, re.MULTILINE
    )
    if not start:
        return None
    depth = 1
    for brace in re.compile("[{}]").finditer(header, start.end()):
        depth += 1 if brace[0] == "{" else -1
        if depth == 0:
            return header[start.start() : brace.end()]
    return None


def operation_source(isa: Isa, instruction: Instruction) -> str:
    header = isa.semantics_of(instruction)
    found = _definition(instruction, header.text)
    if not found:
        raise BadInputError(
            f"{place(instruction.path, 'mnemonic')}: define constexpr {instruction.function} in "
            f"{header.path}, at the start of a line"
        )
    return found


def semantics_behind(isa: Isa, used: Collection[Instruction]) -> str:
    """The headers, less the functions of other instructions that nothing left calls."""
    text = "".join(header.text for header in isa.headers.values()) if used else ""
    unused = {it.function: _definition(it, text) or "" for it in isa.instructions if it not in used}
    for definition in unused.values():
        text = text.replace(definition, "")
    while called := [name for name in unused if re.search(rf"\b{name}\(", text)]:
        text += "".join(unused.pop(name) for name in called)
    return text
