"""Candidates as the files of a workspace."""

import re
import textwrap
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from snowrv.build.generate.render import render_file
from snowrv.build.selection.expressions import Expression, Numbers, apply, constant
from snowrv.build.selection.operators import PICK, TABLE
from snowrv.discover.candidates import Candidate
from snowrv.discover.constants import Constants
from snowrv.discover.ratified import Equivalent
from snowrv.discover.terms import number_text, type_of
from snowrv.discover.wording import words_for
from snowrv.discover.writing import Statement, Writer
from snowrv.spec.isa.descriptions import FlowValue
from snowrv.support.labels import free_label
from snowrv.support.workspace import MARKER

VENDOR, EXTENSION = "found", "Xfound"
FOLDER = f"isa-spec/{EXTENSION.lower()}"

_TEMPLATES = Path(__file__).parent / "templates"
_COLUMNS, _LONGEST_WORD = 100, 12
_ALIASES = {"Word": "std::uint32_t", "Long": "std::uint64_t"}
_ALIASES |= {
    f"{sign or 'i'}{bits}": f"std::{sign}int{bits}_t"
    for sign in ("", "u")
    for bits in (8, 16, 32, 64)
}
# A third source is the destination, which needs no more bits of the encoding.
_SCALARS, _VECTORS = ("rs1", "rs2", "rd"), ("vs2", "vs1", "vd")


@dataclass(frozen=True)
class Draft:
    """A candidate with a name, and its function's text."""

    mnemonic: str
    candidate: Candidate
    code: str
    flow: dict[str, FlowValue]  # for a diagram; the last is the result

    @property
    def parameters(self) -> list[str]:
        return _parameters(self.candidate)


def _parameters(candidate: Candidate) -> list[str]:
    sources = (_VECTORS if candidate.is_vector else _SCALARS)[: candidate.sources]
    bits = (len(candidate.twins) - 1).bit_length()
    return [*sources, *([f"uimm{bits}"] if bits else [])]


def _folded(statement: str) -> str:
    """A long one is broken after operators that are outside all brackets."""
    if "\n" in statement:
        return statement.replace("\n", "\n  ")
    lines, start, depth = [""], 0, 0
    for found in re.finditer(r"[][(){}]| [-+^|&?:] |$", statement):
        depth += (found[0] in (*"[({",)) - (found[0] in (*"])}",))
        if not depth and len(found[0]) != 1:
            piece, start = statement[start : found.end()], found.end()
            lines += [" " * 6] if lines[-1] and len(lines[-1] + piece) > _COLUMNS else []
            lines[-1] += piece
    return "\n".join(each.rstrip() for each in lines)


def _rotating_one_way(function: Expression) -> Expression:
    """LLVM rotates only to the left. The way with the smaller amounts is likelier the source's."""
    rotations = [
        each
        for each in function.parts()
        if each.operator == "fshl" and each.operands[2].is_constant and each.operands[2].number
    ]
    if sum(2 * each.operands[2].number - each.bits for each in rotations) <= 0:
        return function
    made: dict[Expression, Expression] = {}
    for each in rotations:
        *words, amount = (it.replacing(made) for it in each.operands)
        made[each] = apply(
            "fshr", each.bits, *words, constant(-amount.number % each.bits, each.bits)
        )
    return function.replacing(made)


def _code(name: str, candidate: Candidate, statements: Sequence[Statement]) -> str:
    kind = type_of(candidate.bits) if candidate.bits >= 32 else f"u{candidate.bits}"
    ordered = sorted(_parameters(candidate), key=lambda each: each not in ("rd", "vd"))
    typed = ", ".join(f"{'unsigned' if 'imm' in each else kind} {each}" for each in ordered)
    body = [f"  const {each.type} {each.name} = {each.text};" for each in statements[:-1]]
    body.append(f"  return {statements[-1].text};")
    return "\n".join([f"constexpr {kind} {name}({typed}) {{", *map(_folded, body), "}"])


def _boxes(function: Expression) -> Iterator[Expression]:
    """The parts that a diagram shows on their own."""
    for part in function.parts():
        varying = {each for each in part.operands if not each.is_constant}
        yield from [part] if len(varying) > 1 or part.operator == TABLE else []
        yield from part.operands if part.operator == PICK else []


def _flow(candidate: Candidate, statements: Sequence[Statement]) -> dict[str, FlowValue]:
    names = {*(each.name for each in statements), *_parameters(candidate)}
    return {
        name: FlowValue(
            does=re.sub(r"std::(array<.*?>)?", "", " ".join(text.split())),
            takes=[*dict.fromkeys(each for each in re.findall(r"\w+", text) if each in names)],
        )
        for name, _, text in statements
    }


def _stem(candidate: Candidate, constants: Constants) -> str:
    """A look-up is named after its table. No stem is one word, which might be a keyword."""
    tables = (constants.words(it.entries) for it in candidate.function.parts() if it.entries)
    table = "".join(next(tables, []))[:_LONGEST_WORD]
    words = [(it == "lookup" and table) or it for it in words_for(candidate.function)]
    return ".".join(words if words[1:] or candidate.is_vector else [*words, "word"])


def drafts_of(
    candidates: Mapping[Candidate, Sequence[Equivalent]], constants: Constants
) -> Iterator[Draft]:
    """One that is exactly a ratified instruction has its name."""
    taken = defaultdict[str, set[str]](set)  # the stems, by their suffix
    for each, ratified in candidates.items():
        same = (
            it.instruction.split(".")[0] for it in ratified if it.is_whole and not each.twins[1:]
        )
        stem = next(same, ("v" if each.is_vector else "") + _stem(each, constants))
        suffix = (".vv" if each.sources > 1 else ".v") if each.is_vector else ""
        taken[suffix].add(stem := free_label(stem, taken[suffix]))
        name = stem + suffix
        writer, function = Writer(_parameters(each), constants), _rotating_one_way(each.function)
        code = _code(name.replace(".", "_"), each, writer.statements(function))
        flow = _flow(each, writer.statements(function, {*_boxes(function)}))
        yield Draft(f"{VENDOR}.{name}", each, code, flow)


def _commented(code: str, sentences: Sequence[str]) -> str:
    lines = (line for each in sentences for line in textwrap.wrap(each, _COLUMNS - 3))
    return "\n".join([*(f"// {line.rstrip(chr(92))}" for line in lines), code])


def workspace_files(
    drafts: Sequence[Draft], constants: Constants, comments: Mapping[str, Sequence[str]]
) -> dict[str, str]:
    """`comments` are each instruction's sentences, by its mnemonic."""
    code = "\n".join(each.code for each in drafts)
    words = {*re.findall(r"\w+", code)}

    def numbers_text(kind: str, numbers: Numbers) -> list[str]:
        return [*map(str if kind == "int" else number_text, numbers)]

    arrays = [
        (_ALIASES.get(kind, kind), name, numbers_text(kind, numbers))
        for (kind, numbers), name in constants.arrays.items()
        if name in words
    ]
    functions = [_commented(each.code, comments.get(each.mnemonic, ())) for each in drafts]
    listed = "".join(f"\n  - {each.mnemonic}" for each in drafts) or " []"
    values = {"functions": functions, "aliases": _ALIASES, "uses": words.__contains__}
    files = {
        MARKER: "# Marks this folder as a snowrv workspace.\nformat = 1\n",
        f"{FOLDER}/extension.yaml": f"format: 1\nname: {EXTENSION}\ninstructions:{listed}\n",
        f"{FOLDER}/semantics.hpp": render_file(
            _TEMPLATES / "semantics.hpp.j2", vendor=VENDOR, has_constants=bool(arrays), **values
        ),
    }
    if arrays:
        text = render_file(_TEMPLATES / "constants.hpp.j2", vendor=VENDOR, arrays=arrays)
        files[f"{FOLDER}/constants.hpp"] = text
    return files
