"""Finds an instruction's function in its header, and reads its types."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from typing import Any

from snowrv.spec.isa.operands import Layout

_NOT_CODE = re.compile(r'//.*|(?s:/\*.*?\*/)|"(?:\\.|[^"\\\n])*"|(?m:^[ \t]*#.*)')
_SPECIFIERS = re.compile(r"\[\[.*?\]\]|\b(constexpr|inline|static|const)\b|&|\w*::")
_TEMPLATE = re.compile(r"template\s*<\s*([\w:]+)\s+(\w+)\s*>")
_BUILT_IN_TYPES = {
    **dict.fromkeys(("int", "unsigned", "unsigned int"), Layout(32)),
    **dict.fromkeys(("unsigned char", "byte"), Layout(8)),
    "float": Layout(32, 1, "float"),
    "double": Layout(64, 1, "float"),
    "uintptr_t": Layout(64, 1, "xlen"),
}


@dataclass(frozen=True)
class Function:
    place: str  # its file and line
    source: str
    comment: str  # the one just above it
    result: str  # its type
    parameters: tuple[tuple[str, str], ...]  # each one's type and name
    is_inline: bool
    element: str = ""  # a template's parameter
    is_signed: bool = False  # as that parameter's concept says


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
                template = _TEMPLATE.match(head)
                result = found[2] or head[template.end() if template else 0 :]
                return Function(
                    _place(text, start),
                    text[start : brace.end()],
                    _comment_before(text[:start]),
                    " ".join(
                        re.sub(r"\b(constexpr|inline|static)\b|\[\[.*?\]\]", "", result).split()
                    ),
                    tuple(map(_parameter, listed)),
                    bool(re.search(r"\b(constexpr|inline|static)\b", head)),
                    template[2] if template else "",
                    bool(template and re.search(r"\bsigned_", template[1])),
                )
    return None


def layout_of(spelt: str, headers: str, aliases: Collection[str] = ()) -> Layout | None:
    """Of a number or an array of them. `headers` have any aliases, of which the last counts."""
    name = " ".join(_SPECIFIERS.sub(" ", spelt).split())
    if sized := re.fullmatch(r"u?int(8|16|32|64)_t", name):
        return Layout(int(sized[1]))
    if array := re.fullmatch(r"array ?<(.*), ?(\d+) ?>", name):
        inner = layout_of(array[1], headers, aliases)
        return inner and inner._replace(elements=inner.elements * int(array[2]))
    if wide := re.fullmatch(r"Wide ?<(.*)>", name):
        inner = layout_of(wide[1], headers, aliases)
        return inner and inner._replace(element_bits=2 * inner.element_bits)
    if re.fullmatch(r"\w+", name) and name not in aliases:
        alias = rf"\busing\s+{name}\s*=([^;]+);|\btypedef([^;]+)\b{name}\s*;"
        if stated := re.findall(alias, _code(headers)):
            return layout_of("".join(stated[-1]), headers, [*aliases, name])
    return _BUILT_IN_TYPES.get(name)


def prose_of(function: Function, mnemonic: str) -> dict[str, Any]:
    """As a description's keys. The first sentence of its comment is the synopsis."""
    synopsis, *rest = re.split(r"\.(?:\s+|\Z)|\n\n", function.comment, maxsplit=1)
    return {
        "synopsis": " ".join(synopsis.split()) or f"The function {mnemonic.partition('.')[2]}",
        "description": "".join(rest),
        "result": "" if function.result == "void" else function.result,
    }
