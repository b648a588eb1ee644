"""Searches the programs of examples/discover, for the figures and the extension that it shows."""

from collections.abc import Iterator
from pathlib import Path

from snowrv.build.compilers import DEFAULT_COMPILER
from snowrv.discover.extension import FOLDER
from snowrv.discover.search import Discovery, discover
from snowrv.discover.trials import Subject
from snowrv.report.claims import Measured
from snowrv.spec.core_files import load_core
from snowrv.study.format import MayDiffer
from snowrv.support import paths
from snowrv.workloads.invocation import Invocation

EXAMPLE = paths.ROOT / "examples/discover"
BUDGET_KGE = 20
PROGRAMS = {  # the function that is timed, and the sources
    "uea2": ("encrypt", ["programs/uea2.c", "kernels/snow3g_plain.c"]),
    "sha256": ("compress", ["programs/sha256.c"]),
    "chacha20": ("keystream", ["programs/chacha20.c"]),
}
_SEARCHES = [
    ("uea2", "cv32e40x"),
    ("sha256", "cv32e40x"),
    ("chacha20", "cv32e40x"),
    ("chacha20", "x60"),
]
_KEPT = _SEARCHES[0]  # whose extension is the example's own


def subject(program: str, core: str) -> Subject:
    function, names = PROGRAMS[program]
    files = [EXAMPLE / name for name in names]
    return Subject(
        files, load_core(core), function, Invocation(EXAMPLE), DEFAULT_COMPILER, MayDiffer()
    )


def _figures(found: Discovery) -> Iterator[tuple[str, float]]:
    answer = found.answer
    yield from answer.model_dump(include={"speedup", "pipelined_kge"}).items()
    yield "instructions", len(answer.instructions)


def figures_and_files() -> tuple[dict[str, Measured], dict[Path, bytes]]:
    """A file of an earlier answer that this one lacks is empty."""
    found = {each: discover(subject(*each), BUDGET_KGE) for each in _SEARCHES}
    figures = {
        ".".join(["discover", *search, name]): Measured(
            value, optimistic=bool(it.answer.optimistic)
        )
        for search, it in found.items()
        for name, value in _figures(it)
    }
    kept = {EXAMPLE / name: text.encode() for name, text in found[_KEPT].files.items()}
    return figures, dict.fromkeys((EXAMPLE / FOLDER).glob("*"), b"") | kept
