"""Calls functions of one Python file on request, and reports every file that it has read.

It runs as a script in a process of its own, so it imports nothing of snowrv's.
"""

import os
import pickle
import runpy
import sys
import sysconfig
import traceback
from functools import cache
from pathlib import Path
from typing import Any

_READING_EVENTS = ("open", "ctypes.dlopen", "subprocess.Popen")


def _describe(error: BaseException, file: Path) -> str:
    """A mistake is given by its last line in the user's own folder."""
    frames = traceback.extract_tb(error.__traceback__)
    places = [(frame.filename, frame.lineno) for frame in frames]
    places += [(error.filename or "", error.lineno)] if isinstance(error, SyntaxError) else []
    own = [f"{name}:{line}" for name, line in places if Path(name).is_relative_to(file.parent)]
    return f"{own[-1] if own else file}: {type(error).__name__}: {error}"


def _plain(value: Any) -> Any:
    value = value.tolist() if hasattr(value, "tolist") else value  # NumPy's
    if isinstance(value, tuple | list):
        return tuple(map(_plain, value))
    if isinstance(value, bytes | bytearray):
        return bytes(value)
    return value if type(value) in (str, int, float) else None


def serve(file: Path) -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what the file prints must not mix with the replies
    standard, read, reported = sysconfig.get_path("stdlib"), set[Any](), set[Any]()

    def watch(event: str, values: tuple[Any, ...]) -> None:
        if event in _READING_EVENTS:
            read.add(str(values[0]))

    sys.addaudithook(watch)
    names = cache(lambda: runpy.run_path(str(file)))
    while requests.peek(1):
        name, arguments = pickle.load(requests)
        try:
            missing = name not in names()
            result = None if missing else _plain(names()[name](*arguments))
            problem = f"{file}: define the function {name}" if missing else ""
        except (Exception, SystemExit) as error:
            result, problem = None, _describe(error, file)
        read.update(vars(module).get("__file__") for module in [*sys.modules.values()] if module)
        fresh = [
            str(Path(path).absolute())
            for path in read - reported - {None}
            if not path.endswith(".pyc") and ("-packages" in path or not path.startswith(standard))
        ]
        reported |= read
        pickle.dump((result, problem, fresh), replies)
        replies.flush()


if __name__ == "__main__":
    sys.path = sys.argv[2:]
    serve(Path(sys.argv[1]))
