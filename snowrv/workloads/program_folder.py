"""The one folder that a whole program may read, as the program sees it."""

import hashlib
import os
import stat
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any

from snowrv.errors import SnowrvError
from snowrv.support import workspace

NAME = "/project"  # the same wherever it is, so that a program's cycles repeat
MAX_FILE_BYTES = 64 << 20

# spike-ext/host/files.hpp has the same letters.
MISSING, OUTSIDE, FILE, TOO_LARGE, FOLDER, NULL, RANDOM = "mofldnr"
_STATES = {MISSING: "missing", OUTSIDE: "outside", TOO_LARGE: "too large", FOLDER: "folder"}
_SCRATCH = "/tmp"  # empty, and the program's own
_BUILT_IN = {
    _SCRATCH: FOLDER,
    **dict.fromkeys(["/dev/null", "/dev/stdin", "/dev/stdout", "/dev/stderr"], NULL),
    **dict.fromkeys(["/dev/random", "/dev/urandom"], RANDOM),
}


@dataclass(frozen=True)
class Entry:
    kind: str
    path: str  # without links and dots
    content: bytes = b""

    @cached_property
    def state(self) -> str:
        """All that a program can learn of it."""
        if self.kind == FILE or self.content:
            return hashlib.sha256(self.content).hexdigest()
        return _STATES.get(self.kind, "device")


class NotCarriedError(SnowrvError):
    """A copy that went to another machine lacks the path that is its argument."""


def readable(name: str) -> str:
    """With any bytes that are not UTF-8 as escapes, so that JSON can hold it."""
    return os.fsencode(name).decode(errors="backslashreplace")


def shown(path: str) -> str:
    """As the folder's owner would write it."""
    return "." if path == NAME else readable(path.removeprefix(f"{NAME}/")) or "./"


def from_shown(name: str) -> str:
    whole = name if name.startswith("/") else f"{NAME}/{name}"
    return {".": NAME, "./": f"{NAME}/"}.get(name, whole)


def _kind(real: Path) -> str:
    """A pipe or a device is not for a program."""
    try:
        return {stat.S_IFDIR: FOLDER, stat.S_IFREG: FILE}.get(
            stat.S_IFMT(real.stat().st_mode), MISSING
        )
    except OSError:
        return MISSING


@dataclass
class ProgramFolder:
    """It reads each path once, so that every simulator and every point of a study gets the same."""

    root: Path | None
    entries: dict[str, Entry] = field(default_factory=dict)

    def __getstate__(self) -> dict[str, Any]:
        """Another machine gets what has been read, and never looks at its own disk."""
        return {"root": None, "entries": dict(self.entries)}

    def look_up(self, path: str) -> Entry:
        """Takes the program's absolute path. With a final slash, it gives a folder's listing."""
        if path not in self.entries:
            if not self.root:
                raise NotCarriedError(path)
            self.entries.setdefault(path, _entry(self.root, path))
        return self.entries[path]


def _inside(root: Path, path: Path) -> Path | None:
    real = Path(os.path.realpath(path))
    return real if real.is_relative_to(root) else None


def _listing(root: Path, folder: Path) -> bytes:
    kinds = {
        each.name: _kind(real) for each in sorted(folder.iterdir()) if (real := _inside(root, each))
    }
    return b"".join(
        os.fsencode(f"{kind}{name}\0") for name, kind in kinds.items() if kind != MISSING
    )


def _entry(root: Path, path: str) -> Entry:
    given = PurePosixPath(path)
    is_ours = given.is_relative_to(NAME)
    if not is_ours and (plain := os.path.normpath(path)) in _BUILT_IN:
        return Entry(_BUILT_IN[plain], plain)
    real = _inside(root, root / given.relative_to(NAME) if is_ours else Path(path))
    if not real or given.is_relative_to("/proc"):  # its links lead to snowrv's own process
        plain = os.path.normpath(path)
        is_scratch = not is_ours and plain.startswith(f"{_SCRATCH}/")
        return Entry(MISSING, plain) if is_scratch else Entry(OUTSIDE, "")
    name, kind = str(PurePosixPath(NAME, real.relative_to(root))), _kind(real)
    if kind == FILE and real.stat().st_size > MAX_FILE_BYTES:
        return Entry(TOO_LARGE, name)
    try:
        if kind == FOLDER and path.endswith("/"):
            return Entry(kind, name, _listing(root, real))
        return Entry(kind, name, real.read_bytes() if kind == FILE else b"")
    except PermissionError:
        return Entry(OUTSIDE, "")


@workspace.read_once
def _folders() -> dict[Path, ProgramFolder]:
    return {}


def program_folder(root: Path) -> ProgramFolder:
    return _folders().setdefault(root, ProgramFolder(root.resolve()))
