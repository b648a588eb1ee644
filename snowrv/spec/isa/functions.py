"""Finds an instruction's function in its header, and reads its operands from its signature."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from snowrv.spec.isa.fields import FIRST_GROUP, REGISTERS, SIZED_IMMEDIATE

_NOT_CODE = re.compile(r'//.*|(?s:/\*.*?\*/)|"(?:\\.|[^"\\\n])*"|(?m:^[ \t]*#.*)')
_SPECIFIERS = re.compile(r"\[\[.*?\]\]|\b(constexpr|inline|static|const)\b|&|\w*::")
_INTEGER_BITS = {"int": 32, "unsigned": 32, "unsigned int": 32, "unsigned char": 8, "byte": 8}
_PLACES = list(dict.fromkeys(register.name for register in REGISTERS.values()))


class Layout(NamedTuple):
    element_bits: int
    elements: int

    @property
    def bits(self) -> int:
        return self.element_bits * self.elements


@dataclass(frozen=True)
class Function:
    place: str  # its file and line
    source: str
    comment: str  # the one just above it
    result: str  # its type
    parameters: tuple[tuple[str, str], ...]  # each one's type and name
    is_inline: bool


@cache
def _code(text: str) -> str:
    """With spaces for its comments, strings and directives."""
    return _NOT_CODE.sub(lambda found: re.sub(r".", " ", found[0]), text)


def _place(text: str, offset: int) -> str:
    *_, mark = re.finditer(r'(?m)^#line (\d+) "(.*)"\n', text[:offset])
    file = re.sub(r"\\(.)", r"\1", mark[2])
    return f"{file}:{int(mark[1]) + text.count(chr(10), mark.end(), offset)}"


def _comment_before(text: str) -> str:
    block = re.search(r"/\*((?:(?!\*/).)*)\*/[ \t]*\n?[ \t]*\Z", text[-4000:], re.DOTALL)
    lines = re.search(r"(?m)((?:^[ \t]*//.*\n)*)[ \t]*\Z", text[-4000:])
    whole = block[1] if block else lines[1] if lines else ""
    return re.sub(r"(?m)^[ \t]*[/*!]*[ \t]*", "", whole).strip()


def _parameter(text: str) -> tuple[str, str]:
    named = re.fullmatch(r"(.*?[\s&>])\s*(\w+)\s*", text.strip(), re.DOTALL)
    return (" ".join(named[1].split()), named[2]) if named else (text.strip(), "")


def find_function(text: str, name: str) -> Function | None:
    """`text` is a header with #line marks."""
    code = _code(text)
    pattern = rf"\b{name}\s*\(([^(){{}};]*)\)\s*(?:noexcept\s*)?(?:->([^{{;]+))?\{{"
    for found in re.finditer(pattern, code):
        head = code[max(map(code[: found.start()].rfind, ";{}")) + 1 : found.start()].lstrip()
        if not head or re.search(r"[=(]", head):
            continue
        start, depth = found.start() - len(head), 1
        for brace in re.compile("[{}]").finditer(code, found.end()):
            if not (depth := depth + (1 if brace[0] == "{" else -1)):
                listed = re.split(r",(?![^<]*>)", found[1]) if found[1].strip() else []
                return Function(
                    _place(text, start),
                    text[start : brace.end()],
                    _comment_before(text[:start]),
                    " ".join(
                        re.sub(r"\b(constexpr|inline|static)\b", "", found[2] or head).split()
                    ),
                    tuple(map(_parameter, listed)),
                    bool(re.search(r"\b(constexpr|inline|static)\b", head)),
                )
    return None


def _layout(spelt: str, code: str, aliases: Collection[str] = ()) -> Layout | None:
    """Of an integer or an array of them. `code` has any aliases, of which the last counts."""
    name = " ".join(_SPECIFIERS.sub(" ", spelt).split())
    if sized := re.fullmatch(r"u?int(8|16|32|64)_t", name):
        return Layout(int(sized[1]), 1)
    if array := re.fullmatch(r"array ?<(.*), ?(\d+) ?>", name):
        inner = _layout(array[1], code, aliases)
        return inner and Layout(inner.element_bits, inner.elements * int(array[2]))
    if re.fullmatch(r"\w+", name) and name not in aliases:
        stated = re.findall(rf"\busing\s+{name}\s*=([^;]+);|\btypedef([^;]+)\b{name}\s*;", code)
        if stated:
            return _layout("".join(stated[-1]), code, [*aliases, name])
    return Layout(_INTEGER_BITS[name], 1) if name in _INTEGER_BITS else None


def _mistakes(function: Function, code: str, immediates: Collection[str]) -> Iterator[str]:
    names = [name for _, name in function.parameters]
    for spelt, name in function.parameters:
        if name not in (*_PLACES, *immediates) and not SIZED_IMMEDIATE.fullmatch(name):
            yield (
                f"its parameter '{name or spelt}' has no place. Name it {', '.join(_PLACES)}; or, "
                f"for an immediate, uimmN or simmN with N bits, or one of {', '.join(immediates)}"
            )
    registers = [name for name in _PLACES if name in names]
    if not registers:
        yield "it reads no register"
    elif names[: len(registers)] != registers and {*names[: len(registers)]} <= {
        *_PLACES,
        *immediates,
    }:
        yield f"it must take {', '.join(registers)} first, and in that order"
    is_vector = any(name.startswith("v") for name in registers)
    typed = [
        (function.result, "result"),
        *(each for each in function.parameters if each[1] in _PLACES),
    ]
    result = _layout(function.result, code)
    for spelt, name in typed:
        if not (layout := _layout(spelt, code)):
            yield (
                f"the type of its {name}, {spelt}, has no width that snowrv can read; use "
                "std::uint32_t, its kin, a std::array of them, or an alias"
            )
        elif name == "result" and not is_vector and layout not in ((32, 1), (64, 1)):
            yield f"it returns {layout.bits} bits, and a scalar instruction returns 32 or 64"
        elif result and name.startswith("v") and layout.bits != result.bits:
            yield f"its {name} has {layout.bits} bits, and must have its result's {result.bits}"
        elif result and name.startswith("r") and layout.element_bits > result.element_bits:
            yield f"its {name} has {layout.bits} bits, and its result {result.element_bits}"


def prose_of(function: Function, mnemonic: str) -> dict[str, Any]:
    """As a description's keys. The first sentence of its comment is the synopsis."""
    synopsis, *rest = re.split(r"\.(?:\s+|\Z)|\n\n", function.comment, maxsplit=1)
    return {
        "synopsis": " ".join(synopsis.split()) or f"The function {mnemonic.partition('.')[2]}",
        "description": "".join(rest),
        "result": function.result,
    }


def operands_of(
    function: Function, mnemonic: str, headers: str, immediates: Collection[str]
) -> tuple[dict[str, Any], list[str]]:
    """As a description's keys, or else why its signature does not give them."""
    code, keys = _code(headers), dict[str, Any]()
    if mistakes := [*_mistakes(function, code, immediates)]:
        return keys, mistakes
    first = FIRST_GROUP if mnemonic.endswith(".vs") else ""
    keys["sources"] = {
        name + (first if name == "vs2" else ""): re.sub(r"\bconst |\s*&", "", spelt)
        for spelt, name in function.parameters
        if name in _PLACES
    }
    keys["immediates"] = [name for _, name in function.parameters if name not in _PLACES]
    layout = _layout(function.result, code)
    assert layout
    if any(name.startswith("v") for name in keys["sources"]):
        keys["elements"] = {"sew": layout.element_bits, "group": layout.elements}
    elif layout.bits != 32:
        keys["width"] = layout.bits
    return keys, []
