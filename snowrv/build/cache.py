"""The one cache. A key is a digest of the content of everything that went into the entry.

Some of that is known beforehand: the ingredients. The rest, such as included headers, is found by
doing the work, and is remembered as the ingredients' reads.
"""

import json
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from snowrv.errors import ToolError
from snowrv.support import paths
from snowrv.support.digests import Ingredient, digest, stamp
from snowrv.support.files import write_whole


@cache
def code_digest(*layers: str) -> str:
    """Of all of this package's code in those layers."""
    files = (path for layer in layers for path in sorted((paths.PACKAGE / layer).rglob("*")))
    return stamp(path for path in files if path.suffix in (".py", ".j2"))


@contextmanager
def _writing(folder: Path) -> Iterator[None]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise ToolError(
            f"cannot build in the cache: {error}; set SNOWRV_CACHE to a folder that you can write"
        ) from error


def _text_file(kind: str, key: str) -> Path:
    return paths.cache_root() / kind / key[:2] / f"{key[2:32]}.json"


def stored_text(kind: str, key: str) -> bytes:
    """Empty if there is none."""
    file = _text_file(kind, key)
    return file.read_bytes() if file.exists() else b""


def store_text(kind: str, key: str, text: str) -> None:
    file = _text_file(kind, key)
    with _writing(file.parent):
        write_whole(file, text)


def _reads(key: str) -> list[str]:
    return list(json.loads(stored_text("reads", key) or "[]"))


def remember_reads(key: str, files: Iterable[Path]) -> None:
    if not (names := {str(file) for file in files}) <= set(_reads(key)):
        with _writing(paths.cache_root()), FileLock(paths.cache_root() / "reads.lock"):
            store_text("reads", key, json.dumps(sorted({*names, *_reads(key)})))


def with_reads(key: str) -> str:
    """The key, joined with today's content of every file that its work has been seen to read."""
    files = [file for file in map(Path, _reads(key)) if file.is_file()]
    return digest([key, *map(str, files), *files]) if files else key


def cache_folder(kind: str, ingredients: Iterable[Ingredient]) -> Path:
    return paths.cache_root() / kind / with_reads(digest([kind, *ingredients]))[:24]


def cached(
    kind: str, ingredients: Iterable[Ingredient], build: Callable[[Path], Iterable[Path] | None]
) -> Path:
    """Returns the folder that `build` fills, and calls it only if no earlier call finished.

    `build` may return the files that it read.
    """
    key, parent = digest([kind, *ingredients]), paths.cache_root() / kind
    if (folder := parent / with_reads(key)[:24]).exists():
        return folder
    with _writing(parent), FileLock(parent / f"{key[:24]}.lock"):
        while not (folder := parent / with_reads(key)[:24]).exists():
            with TemporaryDirectory(dir=parent) as scratch:
                (unfinished := Path(scratch, "build")).mkdir()
                started = time.time_ns()
                reads = list(build(unfinished) or ())
                remember_reads(key, reads)
                folder = parent / with_reads(key)[:24]
                edited = any(started < file.stat().st_ctime_ns <= time.time_ns() for file in reads)
                if not edited and not folder.exists():
                    unfinished.rename(folder)
    return folder


def large_file_digest(path: Path) -> str:
    """For a simulator's program, which is hashed again only when it has been touched."""

    def build(folder: Path) -> None:
        (folder / "digest").write_text(digest([path]), "utf-8")

    status = path.stat()
    touched = f"{path} {status.st_size} {status.st_ctime_ns}"
    return (cached("digests", [touched], build) / "digest").read_text("utf-8")
