"""How a whole program is built and started."""

import hashlib
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from snowrv.errors import BadInputError
from snowrv.workloads.program_folder import MAX_FILE_BYTES

DEFAULT_LIMIT = 400_000_000
MAX_ARGUMENT_BYTES = 128 << 10


@dataclass(frozen=True)
class Invocation:
    folder: Path = field(default_factory=Path.cwd, repr=False)  # where relative paths start
    flags: tuple[str, ...] = ()  # for the compiler
    arguments: tuple[str, ...] = ()
    stdin: bytes = field(default=b"", repr=False)
    stdin_sha256: str | None = None
    limit: int = DEFAULT_LIMIT  # of instructions
    exit_code: int = 0  # the one that means success


def _read_input(file: Path) -> bytes:
    try:
        with file.open("rb") as stream:
            content = stream.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise BadInputError(f"{file}: {error.strerror}; it is to be the program's input") from error
    if len(content) > MAX_FILE_BYTES:
        raise BadInputError(f"{file}: a program's input may have {MAX_FILE_BYTES >> 20} MiB")
    return content


def invocation_in(
    folder: Path,
    includes: Sequence[str | Path] = (),
    defines: Sequence[str] = (),
    arguments: Sequence[str] = (),
    stdin: str | Path | None = None,
    limit: int = DEFAULT_LIMIT,
    exit_code: int = 0,
) -> Invocation:
    for path in (folder, *(folder / each for each in includes)):
        if not path.is_dir():
            raise BadInputError(f"{path}: no such folder; check the path")
    if any("\0" in text for text in (*arguments, *defines)) or not all(defines):
        raise BadInputError("a define needs a name, and neither it nor an argument may hold a NUL")
    if sum(len(os.fsencode(each)) + 1 for each in arguments) > MAX_ARGUMENT_BYTES:
        raise BadInputError(f"a program's arguments may have {MAX_ARGUMENT_BYTES >> 10} KiB")
    flags = (*(f"-I{each}" for each in includes), *(f"-D{each}" for each in defines))
    content = _read_input(folder / stdin) if stdin else b""
    sha256 = hashlib.sha256(content).hexdigest() if stdin else None
    return Invocation(folder.absolute(), flags, (*arguments,), content, sha256, limit, exit_code)
