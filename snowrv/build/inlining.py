"""Where the compiler has inlined a function, so that counting its calls would miss some."""

import re
from collections.abc import Collection, Sequence
from functools import cache
from pathlib import Path

from snowrv.build.functions import Function, bare_name
from snowrv.build.program import Program
from snowrv.build.tools import ADDR2LINE, run
from snowrv.support.progress import note

_FRAME = re.compile(r"(.*)\n(.*?):[\d?][^\n]*\n")  # a function, and then its file and line


def _is_copy(frame: tuple[str, str], of: Collection[Function], files: Collection[str]) -> bool:
    """Line tables may leave out a name's scope. A static function of another file is another."""
    name, file = bare_name(frame[0]).rpartition("::")[2], Path(frame[1]).name
    elsewhere = file in files and all(each.file != file and each.file in files for each in of)
    return not elsewhere and any(bare_name(f.signature).rpartition("::")[2] == name for f in of)


def _frames(program: Program, addresses: Sequence[int]) -> dict[int, list[tuple[str, str]]]:
    """For each address that the line tables have, from its innermost inlined call outward."""
    command = [ADDR2LINE.path, "--addresses", "--functions", "--inlines", "--demangle"]
    text = run([*command, f"--exe={program.elf}"], stdin="\n".join(map(hex, addresses)))
    found = zip(addresses, re.split(r"(?m)^0x[0-9a-f]+\n", text)[1:], strict=True)
    return {
        address: _FRAME.findall(lines)
        for address, lines in found
        if not lines.endswith(("??:0\n", "??:?\n"))
    }


@cache
def inlined_copies(program: Program, functions: tuple[Function, ...]) -> frozenset[int]:
    """The addresses of their code inside other functions, by the program's line tables."""
    described = _frames(program, [each.address for each in program.functions])
    if not program.flags and not any(each.address in described for each in functions):
        name = functions[0].name
        note(f"Only calls of {name} count. To check that none was inlined, build the ELF with -g.")
    others = [f for f in program.functions if f.address in described and f not in functions]
    addresses = [at for f in others for at in range(f.address, f.address + f.size, 2)]
    files = {each.file for each in program.functions if "." in each.file}
    return frozenset(
        address
        for address, frames in _frames(program, addresses).items()
        if any(_is_copy(frame, functions, files) for frame in frames[:-1])
    )
