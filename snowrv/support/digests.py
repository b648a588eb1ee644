"""Digests of content. A stamp is a digest that no comment changes."""

import hashlib
import re
from collections.abc import Iterable
from pathlib import Path

Ingredient = str | Path

# Group 1 is what stays: a string, which may hold anything, or a comment that synthesis obeys.
_STRING = r""""(?:\\.|[^"\\\n])*""" + '"'
_PRAGMA = r"/[/*]\s*(?:synopsys|synthesis)\s+(?:translate_o\w+|\w+_case)"
_OF_C = re.compile(
    rf"""(R"(\w*)\((?s:.*?)\)\2"|{_STRING}|'(?:\\.|[^'\\\n])'|[ \t]*{_PRAGMA}(?:\s*\*/)?)"""
    r"|[ \t]*(?://.*|/\*(?s:.*?)\*/)"
)
_TRIPLE = '"""(?s:(?:(?!""").)*)"""'
_OF_SCRIPTS = re.compile(rf"(?m)^ *{_TRIPLE}$|({_TRIPLE}|{_STRING}|'(?:\\.|[^'\\\n])*')|[ \t]*#.*")
_COMMENTS = {
    **dict.fromkeys([".c", ".h", ".cpp", ".hpp", ".S", ".inc", ".v", ".vh", ".sv"], _OF_C),
    **dict.fromkeys([".py", ".toml", ".ys", ".tcl", "SConscript", "SConsopts"], _OF_SCRIPTS),
}


def digest(ingredients: Iterable[Ingredient]) -> str:
    """Hashes texts, and files by their content."""
    total = hashlib.sha256()
    for ingredient in ingredients:
        if isinstance(ingredient, Path):
            with ingredient.open("rb") as file:
                total.update(hashlib.file_digest(file, "sha256").digest())
        else:
            total.update(hashlib.sha256(ingredient.encode(errors="surrogateescape")).digest())
    return total.hexdigest()


def without_comments(text: str, name: str) -> str:
    """The file's `name` gives the language. Docstrings and empty lines go too."""
    plain = Path(name.removesuffix(".j2"))
    if not (comments := _COMMENTS.get(plain.suffix or plain.name)):
        return text
    lines = comments.sub(r"\1", text).splitlines()
    return "\n".join(filter(None, map(str.rstrip, lines)))


def stamp(ingredients: Iterable[Ingredient]) -> str:
    """Hashes texts, and source files without their comments."""
    return digest(
        without_comments(each.read_text("utf-8-sig", "surrogateescape"), each.name)
        if isinstance(each, Path)
        else each
        for each in ingredients
    )
