"""Finds gem5, and checks that it was built with today's extras."""

import os
import re
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from snowrv.build.generate.headers import extras_digest
from snowrv.errors import ToolError
from snowrv.spec.isa.loading import built_in_isa, load_isa
from snowrv.spec.isa.model import Isa
from snowrv.support import paths

_IDENTIFY = (
    "import _m5.core, m5.defines; "
    "print('identity', _m5.core.gem5Version, m5.defines.buildEnv.get('SNOWRV_EXTRAS'))"
)
_TRIED = "24.0.0.1"
_HOW = f"build it for RISC-V with EXTRAS={paths.GEM5_MODEL}, as docs/gem5.md says"


@dataclass(frozen=True)
class Gem5:
    program: Path
    version: str
    extras_sha256: str
    isa: Isa


def _untried(subject: Path, version: str) -> str:
    return (
        f"{subject} is gem5 {version}, and our extras have been tried only on {_TRIED}; "
        f"they may not build on yours. Get that one, and {_HOW}"
    )


def untried_source(inside: Path) -> str | None:
    """A warning, if the path is in the source of a gem5 that we have not tried."""
    for tree in (inside.resolve(), *inside.resolve().parents):
        if (file := tree / "src/base/version.cc").is_file():
            found = re.search(r'gem5Version = "([^"]*)"', file.read_text("utf-8"))
            return _untried(tree, found[1]) if found and found[1] != _TRIED else None
    return None


@cache
def _identity(program: Path) -> tuple[str, str]:
    """Its version, and the digest of its extras."""
    if not program.is_file() or not os.access(program, os.X_OK):
        missing = f"gem5 is missing: {program} is not a program; name your gem5.opt"
        raise ToolError(untried_source(program) or missing)
    with TemporaryDirectory(prefix="snowrv-") as scratch:
        command = [str(program), "--quiet", f"--outdir={scratch}", "-c", _IDENTIFY]
        done = subprocess.run(
            command, capture_output=True, text=True, errors="replace", check=False
        )
    found = re.search(r"^identity (\S+) (\w+)$", done.stdout, re.MULTILINE)
    if not found:
        raise ToolError(f"{program} does not run as gem5: {done.stderr.strip():.300}")
    version, extras = found.groups()
    if extras == "None" and version != _TRIED:
        raise ToolError(_untried(program, version))
    if extras == "None":
        raise ToolError(f"{program} was built without snowrv's extras; {_HOW}")
    return version, extras


def find_gem5(isa: Isa | None = None) -> Gem5:
    """One that has those instructions, which by default are the built-in ones."""
    if not (named := os.environ.get("SNOWRV_GEM5")):
        raise ToolError(f"gem5 is missing: {_HOW}, and name it with --gem5 or SNOWRV_GEM5")
    program = Path(named).resolve()
    version, extras = _identity(program)
    for known in (isa or built_in_isa(), load_isa()):
        if extras == extras_digest(known):
            return Gem5(program, version, extras, known)
    raise ToolError(
        f"{program} has stale extras: gem5-model/ or isa-spec/ has changed; build it again"
    )
