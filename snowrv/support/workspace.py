"""A user's own folder of instructions, kernels, cores and studies, added to the built-in ones."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TypeVar

from snowrv.errors import BadInputError
from snowrv.support.documents import Format1, Section, load
from snowrv.support.progress import note

MARKER = "snowrv.toml"
_VARIABLE = "SNOWRV_WORKSPACE"

T = TypeVar("T")

_readers: list[Callable[[], None]] = []


class _Marker(Section):
    format: Format1


@cache
def _root(named: str | None, here: Path) -> Path | None:
    if named and not (here / named / MARKER).is_file():
        raise BadInputError(f"{named} is no workspace: it lacks {MARKER}. `snowrv new` makes one")
    folders = [(here / named).resolve()] if named else [here, *here.parents]
    found = next((folder for folder in folders if (folder / MARKER).is_file()), None)
    if found:
        load(_Marker, found / MARKER, "TOML")
    return found


def root() -> Path | None:
    """The one that SNOWRV_WORKSPACE names, or else the one that holds the current folder."""
    return _root(os.environ.get(_VARIABLE), Path.cwd())


@contextmanager
def using(folder: Path) -> Iterator[None]:
    """That workspace, in place of any other."""
    before, os.environ[_VARIABLE] = os.environ.get(_VARIABLE, ""), str(folder)
    try:
        yield
    finally:
        os.environ[_VARIABLE] = before


def folders(name: str) -> list[Path]:
    """The workspace's folder of that name, if there is one."""
    found = root()
    return [found / name] if found and (found / name).is_dir() else []


def read_once(read: Callable[[], T]) -> Callable[[], T]:
    """Keeps what `read` returns for each workspace, until `read_again`."""
    kept = cache(lambda _: read())
    _readers.append(kept.cache_clear)
    return lambda: kept(root())


@cache
def note_replacement(where: str | Path, ours: str) -> None:
    """Ours gives way, so that a name which a release adds breaks no workspace."""
    note(f"warning: {where} replaces snowrv's own {ours}; rename yours to keep both")


def read_again() -> None:
    """For a process that outlives an edit, as a notebook does."""
    _root.cache_clear()
    note_replacement.cache_clear()
    for forget in _readers:
        forget()
