"""A folder of results, which may have been used before, and may hold the user's own files."""

from collections.abc import Iterable
from itertools import count
from pathlib import Path

from pydantic import BaseModel

from snowrv.build.cache import digest
from snowrv.support.documents import Format1, load
from snowrv.support.files import make_folder, write_whole
from snowrv.support.progress import note

_LEDGER = ".written.json"
_RECORDS = "results.jsonl"  # every release has written it, and the first ones kept no ledger


class _Ledger(BaseModel):
    format: Format1 = 1
    files: dict[str, str] = {}  # the digest of each, as it was written


class Folder:
    def __init__(self, path: Path) -> None:
        make_folder(path)
        has_ledger = (path / _LEDGER).exists()
        self.path, self._fresh = path, set[str]()
        self._ours = load(_Ledger, path / _LEDGER, "JSON").files if has_ledger else {}
        self._may_overwrite = not has_ledger and any(
            (each / _RECORDS).exists() and not (each / _LEDGER).exists()
            for each in (path, path.parent)
        )

    def _is_ours(self, file: Path) -> bool:
        return file.is_file() and self._ours.get(file.name) == digest([file])

    def _save_ledger(self) -> None:
        write_whole(self.path / _LEDGER, _Ledger(files=self._ours).model_dump_json())

    def write(self, name: str, content: bytes | str | Iterable[str]) -> None:
        """A file of that name that the user wrote or edited gets another."""
        file = self.path / name
        if file.exists() and not (self._may_overwrite or self._is_ours(file)):
            names = (file.with_stem(f"{file.stem}-yours-{number}") for number in count(1))
            kept = file.rename(next(each for each in names if not each.exists()))
            note(f"Your {name} is now {kept}")
        write_whole(file, content)
        self._ours[name] = digest([file])
        self._fresh.add(name)
        self._save_ledger()

    def remove_earlier(self) -> None:
        """What an earlier run wrote and this one has not, unless it has been edited."""
        for file in self.path.iterdir():
            if file.name not in self._fresh and self._is_ours(file):
                file.unlink()
        self._ours = {name: self._ours[name] for name in sorted(self._fresh)}
        self._save_ledger()
