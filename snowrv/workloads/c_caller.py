"""Builds C for the host, and calls it. c_reference.py runs this in a process of its own."""

import ctypes
import re
import subprocess
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

# With RISC-V's unsigned char, and each floating-point operation rounded as it is written.
_COMPILE = ("gcc", "-O2", "-shared", "-fPIC", "-funsigned-char", "-ffp-contract=off")
_OWN_SYMBOLS = "-Wl,-Bsymbolic,--no-undefined"  # not the process's, if they share a name
_C_TYPES = (
    *(ctypes.c_int8, ctypes.c_int16, ctypes.c_int32, ctypes.c_int64, ctypes.c_uint8),
    *(ctypes.c_uint16, ctypes.c_uint32, ctypes.c_uint64, ctypes.c_float, ctypes.c_double),
)
_BY_LETTER: dict[str, Any] = dict(zip("bhiqBHIQfd", _C_TYPES, strict=True))
_FENCE = bytes(range(1, 65))  # after each buffer


def _run(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        sys.exit(f"gcc failed:\n{done.stderr:.4000}")
    return done.stdout


@cache
def _library(build: tuple[str, ...]) -> ctypes.CDLL:
    for word in re.findall(r"(?:\\ |\S)+", _run(*_COMPILE, *build, "-MM")):
        if (file := Path(word.replace("\\ ", " "))).is_file():
            file.read_bytes()  # which puts it in the cache's key
    with TemporaryDirectory(prefix="snowrv-") as scratch:
        _run(*_COMPILE, *build, _OWN_SYMBOLS, "-lm", "-o", library := Path(scratch, "reference.so"))
        return ctypes.CDLL(str(library))


def call(
    build: tuple[str, ...], name: str, arguments: list[tuple[str, bytes]], result: str
) -> list[bytes]:
    if not (function := getattr(_library(build), name, None)):
        sys.exit(f"it does not define {name}")
    values = [
        ctypes.create_string_buffer(data + _FENCE, len(data + _FENCE))
        if kind == "buffer"
        else _BY_LETTER[kind].from_buffer_copy(data)
        for kind, data in arguments
    ]
    function.restype = _BY_LETTER.get(result)
    returned = function(*values)
    buffers = [bytes(value) for value in values if isinstance(value, ctypes.Array)]
    if not all(each.endswith(_FENCE) for each in buffers):
        sys.exit(f"{name} wrote past the end of a buffer")
    after = [bytes(value)[: len(data)] for value, (_, data) in zip(values, arguments, strict=True)]
    return [*after, bytes(function.restype(returned)) if result else b""]
