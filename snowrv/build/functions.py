"""An ELF's functions, and those that a user's name stands for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from elftools.elf.sections import Symbol

from snowrv.build.tools import DEMANGLER, run
from snowrv.errors import BadInputError, unknown_name
from snowrv.support.labels import distinct_labels

GLOBAL = "global"  # stands for the file of a function that is not static
_MOST_LISTED = 30


@dataclass(frozen=True)
class Function:
    name: str  # which no other has
    address: int
    size: int
    symbol: str = ""
    signature: str = ""  # of the function in the source, which in C++ has its parameters
    file: str = GLOBAL

    @property
    def is_clone(self) -> bool:
        """A copy or a part that the compiler has made, such as work.constprop.0."""
        return "." in self.symbol


def _demangled(symbols: list[str], *options: str) -> list[str]:
    if not any(each.startswith("_Z") for each in symbols):
        return symbols
    text = run([DEMANGLER.path, *options], stdin="\n".join(symbols))
    return text.replace("(anonymous namespace)::", "").split("\n")[: len(symbols)]


def _with_files(symbols: Sequence[Symbol]) -> Iterator[tuple[Symbol, str]]:
    """A file's symbol comes before its static ones."""
    files = iter(distinct_labels(s.name for s in symbols if s["st_info"]["type"] == "STT_FILE"))
    file = GLOBAL
    for symbol in symbols:
        file = next(files) if symbol["st_info"]["type"] == "STT_FILE" else file
        yield symbol, file if symbol["st_info"]["bind"] == "STB_LOCAL" else GLOBAL


def functions_in(symbols: Sequence[Symbol], text: range) -> tuple[Function, ...]:
    """By address."""

    def is_function(symbol: Symbol) -> bool:
        info = symbol["st_info"]
        is_entry = (info["type"], info["bind"]) == ("STT_NOTYPE", "STB_GLOBAL")
        return info["type"] == "STT_FUNC" or (is_entry and symbol["st_value"] not in covered)

    covered = {
        address
        for symbol in symbols
        if symbol["st_info"]["type"] == "STT_FUNC"
        for address in range(symbol["st_value"], symbol["st_value"] + symbol["st_size"], 2)
    }
    # Static functions may share a name, even with a global one. That comes last, and keeps it.
    found = [
        (s, file) for s, file in _with_files(symbols) if s["st_value"] in text and is_function(s)
    ]
    found.reverse()
    parts = [symbol.name.partition(".") for symbol, _ in found]
    stems = [stem for stem, _, _ in parts]
    plain = zip(_demangled(stems, "--no-params"), parts, strict=True)
    names = distinct_labels(name + dot + suffix for name, (_, dot, suffix) in plain)
    starts = sorted({*(symbol["st_value"] for symbol, _ in found), text.stop})
    room = {start: following - start for start, following in pairwise(starts)}
    functions = [  # assembly often states no size
        Function(name, s["st_value"], s["st_size"] or room[s["st_value"]], s.name, signature, file)
        for name, signature, (s, file) in zip(names, _demangled(stems), found, strict=True)
    ]
    return tuple(sorted(functions, key=lambda function: -function.address))[::-1]


def bare_name(signature: str) -> str:
    """Without a result's type, a template's arguments, parameters, or a clone's suffix."""
    return re.split(r"[<(.]", signature.replace("(anonymous namespace)::", ""))[0].split(" ")[-1]


def source_function(function: Function, others: Sequence[Function]) -> str:
    """As FILE:NAME. The clones of a global function are static, and yet they are that function."""
    homes = {
        each.file for each in others if each.signature == function.signature and not each.is_clone
    }
    is_globals = function.is_clone and function.file not in homes and GLOBAL in homes
    return f"{GLOBAL if is_globals else function.file}:{function.signature}"


def functions_named(name: str, functions: Sequence[Function]) -> tuple[Function, ...]:
    """With their clones. The name may follow a file's and a colon."""
    file, name = (
        found.groups() if (found := re.fullmatch(r"([^:]+):([^:].*)", name)) else ("", name)
    )
    named = [
        each
        for each in functions
        if name in (each.name, each.symbol, each.signature, bare_name(each.signature))
    ]
    chosen = [each for each in named if source_function(each, named).startswith(f"{file}:")]
    if named and file and not chosen:
        raise BadInputError(which_one(name, named))
    if not named:
        names = [*dict.fromkeys(each.name for each in functions)]
        problem = unknown_name("function", name, names[:_MOST_LISTED], names)
        raise BadInputError(
            f"{problem}{', …' if names[_MOST_LISTED:] else ''}. If the compiler has inlined it, "
            "mark it __attribute__((noinline))"
        )
    return (*(chosen if file else named),)


def which_one(name: str, named: Sequence[Function]) -> str:
    choices = sorted({source_function(each, named) for each in named})
    return f"which {name} is to be counted? Give one of: {', '.join(map(repr, choices))}"
