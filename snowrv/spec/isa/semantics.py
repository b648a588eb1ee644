"""Reads the semantics headers, and cuts instructions' functions out of them."""

import json
import re
from pathlib import Path

from snowrv.spec.isa.functions import find_function
from snowrv.spec.isa.model import SEMANTICS, Header, Instruction, Isa
from snowrv.support.digests import digest, without_comments
from snowrv.support.documents import read

_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*["<]([^">]+)[">][ \t]*(?://.*)?$', re.MULTILINE)


def operation_source(isa: Isa, instruction: Instruction) -> str:
    function = find_function(isa.semantics_of(instruction).text, instruction.function)
    assert function  # loading has checked
    return function.source


def _with_includes(path: Path, within: tuple[Path, ...]) -> str:
    def mark(line: int) -> str:
        return f"#line {line} {json.dumps(str(path), ensure_ascii=False)}"

    def included(found: re.Match[str]) -> str:
        file, parents = (path.parent / found[1]).resolve(), (*within, path.resolve())
        if file in parents or not file.is_file():
            return found[0]
        following = text.count("\n", 0, found.end()) + 2
        return f"{_with_includes(file, parents)}\n{mark(following)}"

    text = read(path, "text")
    guard = f"ONCE_{digest([without_comments(text, SEMANTICS)]):.16}"
    text, once = re.subn(r"(?m)^[ \t]*#[ \t]*pragma[ \t]+once\b", "", text)
    whole = f"{mark(1)}\n{_INCLUDE.sub(included, text)}"
    return f"#ifndef {guard}\n#define {guard}\n{whole}\n#endif\n" if once else whole


def read_header(path: Path) -> Header:
    """As one text, so that a digest covers all of it and another machine can build it."""
    return Header(path, _with_includes(path, ()))
