"""The arrays that found instructions take in, each with a name."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from snowrv.build.selection.expressions import Numbers
from snowrv.support.labels import free_label


@dataclass
class Constants:
    places: Mapping[Numbers, tuple[str, int]]  # the symbol and offset of each table in the program
    arrays: dict[tuple[str, Numbers], str] = field(default_factory=dict)  # by type and contents

    def words(self, entries: Numbers) -> list[str]:
        """Of the program's name for that table."""
        words = re.findall(r"[a-z][a-z\d]*", self.places.get(entries, [""])[0].lower())
        return [each for each in words if each not in ("table", "const")]

    def stem(self, entries: Numbers, noun: str) -> str:
        """The rows of one array are numbered in their order."""
        symbol, offset = self.places.get(entries, ("", 0))
        rows = sorted({start for name, start in self.places.values() if name == symbol})
        return "_".join([*self.words(entries), noun]) + (
            str(rows.index(offset)) if rows[1:] else ""
        )

    def name(self, kind: str, numbers: Numbers, stem: str) -> str:
        name = free_label(stem, self.arrays.values(), "{}_{}")
        return self.arrays.setdefault((kind, numbers), name)
