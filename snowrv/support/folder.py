"""Writes among the user's files. Nothing is overwritten unless snowrv can show that it wrote it."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from filelock import FileLock
from pydantic import BaseModel

from snowrv.support.digests import digest
from snowrv.support.documents import Format1, load
from snowrv.support.files import make_folder, write_whole
from snowrv.support.progress import note


class _Ledger(BaseModel):
    format: Format1 = 1
    files: dict[str, str] = {}  # the digest of each, as it was written


def _keep_aside(file: Path) -> None:
    if os.path.lexists(file):
        names = (file.with_stem(f"{file.stem}-yours-{number}") for number in count(1))
        kept = file.rename(next(each for each in names if not os.path.lexists(each)))
        note(f"Your {file.name} is now {kept}")


def make_way(file: Path, signature: bytes) -> None:
    """For a lone file, which is ours if it has that signature near its start."""
    if file.is_file() and file.stat().st_size:
        with file.open("rb") as old:
            if signature not in old.read(1024):
                _keep_aside(file)


class Folder:
    def __init__(self, ledger: Path) -> None:
        self.path, self._ledger, self._fresh = ledger.parent, ledger, set[str]()
        self._ours = load(_Ledger, ledger, "JSON").files if ledger.exists() else {}

    def _is_ours(self, name: str) -> bool:
        file = self.path / name
        return file.is_file() and not file.is_symlink() and self._ours.get(name) == digest([file])

    def others_among(self, pattern: str) -> list[Path]:
        """The files that match, and that snowrv did not write as they now are."""
        files = (each for each in sorted(self.path.glob(pattern)) if not each.is_dir())
        return [each for each in files if not self._is_ours(str(each.relative_to(self.path)))]

    def _save_ledger(self) -> None:
        write_whole(self._ledger, _Ledger(files=self._ours).model_dump_json())

    def write(self, name: str, content: bytes | str | Iterable[str]) -> None:
        """A file of that name that the user wrote or edited gets another."""
        file = self.path / name
        make_folder(file.parent)
        if not self._is_ours(name):
            _keep_aside(file)
        write_whole(file, content)
        self._ours[name] = digest([file])
        self._fresh.add(name)
        self._save_ledger()

    def remove_earlier(self) -> None:
        """What an earlier run wrote and this one has not, unless it has been edited."""
        for file in [*self.path.rglob("*")]:
            name = str(file.relative_to(self.path))
            if name not in self._fresh and name in self._ours and self._is_ours(name):
                file.unlink()
        self._ours = {name: self._ours[name] for name in sorted(self._fresh)}
        self._save_ledger()


@contextmanager
def writing_in(path: Path, ledger: str = "written") -> Iterator[Folder]:
    """Writers take turns, so each sees what the last one wrote. Each kind has its own ledger."""
    make_folder(path)
    with FileLock(path / f".{ledger}.lock"):
        yield Folder(path / f".{ledger}.json")
