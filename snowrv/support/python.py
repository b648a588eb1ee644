"""Runs the material's own Python, such as a host reference.

Each file has a process of its own. So it imports afresh after an edit, its modules cannot clash
with another's, and all that it reads is known.
"""

import pickle
import subprocess
import sys
import weakref
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from threading import Lock
from typing import Any

from snowrv.errors import BadInputError
from snowrv.support import workspace

_WORKER = Path(__file__).with_name("python_worker.py")


def _stop(process: subprocess.Popen[bytes]) -> None:
    with process:
        process.kill()


class _Worker:
    def __init__(self) -> None:
        self.reads: frozenset[Path] = frozenset()
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = Lock()

    def call(self, file: Path, name: str, arguments: tuple[Any, ...]) -> Any:
        with self._lock:
            if not self._process:
                command = [sys.executable, "-B", "-P", _WORKER, file, *sys.path, file.parent]
                pipe = subprocess.PIPE
                self._process = subprocess.Popen([*map(str, command)], stdin=pipe, stdout=pipe)
                weakref.finalize(self, _stop, self._process)
            process, self._process = self._process, None  # one that is interrupted is not reused
            assert process.stdin
            assert process.stdout
            try:
                pickle.dump((name, arguments), process.stdin)
                process.stdin.flush()
                result, problem, reads = pickle.load(process.stdout)
            except (EOFError, BrokenPipeError) as error:
                raise BadInputError(f"{file}: Python ended with status {process.wait()}") from error
            self._process = process
            self.reads |= {path for path in map(Path, reads) if path.is_file()}
        if problem:
            raise BadInputError(problem)
        return result


@workspace.read_once
def _workers() -> defaultdict[Path, _Worker]:
    return defaultdict(_Worker)


@dataclass(frozen=True)
class PythonFunction:
    """It may return bytes, text, a number, or a tuple of those."""

    file: Path
    name: str

    @classmethod
    def named(cls, text: str, folder: Path, default: str = "") -> "PythonFunction":
        """From "FILE:NAME", with the file's path taken from `folder`."""
        file, _, name = text.partition(":")
        if not (folder / file).is_file():
            raise BadInputError(f"no file {folder / file}")
        return cls(folder / file, name or default)

    def __call__(self, *arguments: Any) -> Any:
        return _workers()[self.file].call(self.file, self.name, arguments)

    @property
    def reads(self) -> frozenset[Path]:
        """Every file and module outside the standard library that its process has read so far."""
        return _workers()[self.file].reads | {self.file}
