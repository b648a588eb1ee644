"""Writes files so that a reader, or a crash, never sees half of one."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from tempfile import TemporaryFile
from uuid import uuid4

from snowrv.errors import BadInputError


def make_folder(out: Path) -> None:
    try:
        out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInputError(f"cannot make {out}: {error.strerror}; choose another --out") from error
    try:
        TemporaryFile(dir=out).close()
    except OSError as error:
        raise BadInputError(f"cannot write in {out}; choose another --out") from error


def write_whole(path: Path, content: bytes | str | Iterable[str]) -> None:
    unfinished = path.with_name(f".{uuid4().hex}.part")
    try:
        with unfinished.open("wb") as file:
            for part in [content] if isinstance(content, bytes | str) else content:
                file.write(part.encode() if isinstance(part, str) else part)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def write_files(folder: Path, files: Mapping[str, str]) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
