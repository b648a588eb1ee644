"""Which of LLVM's sources the patches reach, and so must be compiled again."""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

_INCLUDE = re.compile(rb'^\s*#\s*include\s*["<]([^">]+)', re.MULTILINE)

# Nearly every file includes this list, but new target intrinsics change only its last name.
_ENUMS, _COUNT = "IntrinsicEnums.inc", b"num_intrinsics"


def affected_sources(source: Path, changed: Iterable[str]) -> list[str]:
    """Library sources that are, or that include at any depth, a file named as one in `changed`.

    Files are matched by their last name alone, which can only find too many.
    """
    changed = set(changed)
    includers: dict[str, list[Path]] = defaultdict(list)
    found = {source / name for name in changed}
    for folder in ("llvm/include", "llvm/lib", "clang/include", "clang/lib"):
        for file in (path for path in (source / folder).rglob("*.*") if path.suffix != ".td"):
            text = file.read_bytes() if file.is_file() else b""
            for included in _INCLUDE.findall(text):
                includers[Path(included.decode()).name].append(file)
            if _COUNT in text:
                found.add(file)
    waiting = [file for file in found if file.name != _ENUMS]
    while waiting:
        new = set(includers[waiting.pop().name]) - found
        found |= new
        waiting += new
    return sorted(str(file.relative_to(source)) for file in found if file.suffix == ".cpp")
