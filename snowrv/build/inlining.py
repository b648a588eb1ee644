"""Where the compiler has inlined a function, so that counting its calls would miss some."""

import re
from collections.abc import Collection
from functools import cache
from pathlib import Path

from snowrv.build.functions import Function, bare_name
from snowrv.build.program import Program
from snowrv.build.tools import ADDR2LINE, run

_FRAME = re.compile(r"(.*)\n(.*?):[\d?][^\n]*\n")  # a function, and then its file and line


def _is_copy(frame: tuple[str, str], of: Collection[Function], files: Collection[str]) -> bool:
    """Line tables may leave out a name's scope. A static function of another file is another."""
    name, file = bare_name(frame[0]).rpartition("::")[2], Path(frame[1]).name
    elsewhere = file in files and all(each.file != file and each.file in files for each in of)
    return not elsewhere and any(bare_name(f.signature).rpartition("::")[2] == name for f in of)


@cache
def inlined_copies(program: Program, functions: tuple[Function, ...]) -> frozenset[int]:
    """The addresses of their code inside other functions, by the program's line tables."""
    outside = [each for each in program.text[::2] if program.function_at(each) not in functions]
    command = [ADDR2LINE.path, "--addresses", "--functions", "--inlines", "--demangle"]
    text = run([*command, f"--exe={program.elf}"], stdin="\n".join(map(hex, outside)))
    files = {each.file for each in program.functions if "." in each.file}
    stacks = (_FRAME.findall(each) for each in re.split(r"(?m)^0x[0-9a-f]+\n", text)[1:])
    return frozenset(
        address
        for address, frames in zip(outside, stacks, strict=True)
        if any(_is_copy(frame, functions, files) for frame in frames[:-1])
    )
