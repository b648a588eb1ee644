"""Whether two runs of whole programs gave the same results, as a ratio between them needs."""

import re
from fnmatch import fnmatchcase
from itertools import zip_longest

from snowrv.measure.record import Record
from snowrv.study.format import MayDiffer


def _lines(text: str | None, allowed: MayDiffer) -> list[str]:
    lines = (text or "").splitlines(keepends=True)
    return [line for line in lines if not any(re.search(each, line) for each in allowed.lines)]


def _quoted(line: str | None) -> str:
    return f"{line!r:.200}" if line else "nothing"


def difference(one: Record, other: Record, allowed: MayDiffer) -> str | None:
    """The first. A kernel's result is held to its reference instead."""
    if one.files_written is None or other.files_written is None:
        return None
    for stream in ("stdout", "stderr"):
        ours, theirs = (_lines(getattr(record, stream), allowed) for record in (one, other))
        for own, others in zip_longest(ours, theirs):
            if own != others:
                return f"its {stream} has {_quoted(own)} in place of {_quoted(others)}"
    for name, _ in sorted(one.files_written.items() ^ other.files_written.items()):
        if not any(fnmatchcase(name, pattern) for pattern in allowed.files):
            return f"they differ in the file {name}"
    return None
