"""Runs Yosys and OpenSTA in a scratch folder that has the cell library."""

import gzip
import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from snowrv.build.cache import cached
from snowrv.build.generate.render import render_file
from snowrv.build.tools import OPENSTA, YOSYS, run
from snowrv.errors import ToolError
from snowrv.support.digests import Ingredient

TEMPLATES = Path(__file__).parent / "templates"
LIBERTY = "cells.lib"


@contextmanager
def _scratch(liberty: Path) -> Iterator[Path]:
    with TemporaryDirectory(prefix="snowrv-") as name:
        content = liberty.read_bytes()
        Path(name, LIBERTY).write_bytes(
            gzip.decompress(content) if liberty.suffix == ".gz" else content
        )
        yield Path(name)


def remembered(
    key: Sequence[Ingredient], liberty: Path, work: Callable[[Path, Path], None]
) -> Path:
    """The cache's folder, which `work` fills. It gets the scratch folder, and then that one."""

    def build(folder: Path) -> None:
        with _scratch(liberty) as scratch:
            work(scratch, folder)

    here = Path(__file__).parent
    code = [here / f"{name}.py" for name in ("tools", "netlist", "liberty", "library")]
    return cached("synthesis", [YOSYS.version, OPENSTA.version, *code, *key], build)


def yosys(scratch: Path, script: str) -> dict[str, Any]:
    """The modules that the script leaves, in Yosys's JSON."""
    (scratch / "script.ys").write_text(f"{script}\nwrite_json design.json\n", "utf-8")
    run([YOSYS.path, "-q", "script.ys"], cwd=scratch)
    return dict(json.loads((scratch / "design.json").read_bytes())["modules"])


def opensta(scratch: Path, verilog: str, **conditions: Any) -> str:
    (scratch / "netlist.v").write_text(verilog, "utf-8")
    (scratch / "script.tcl").write_text(
        render_file(TEMPLATES / "timing.tcl.j2", **conditions), "utf-8"
    )
    return run([OPENSTA.path, "-no_init", "-no_splash", "-exit", "script.tcl"], cwd=scratch)


def figure(pattern: str, report: str) -> float:
    if not (found := re.search(pattern, report, re.MULTILINE)):
        raise ToolError(f"OpenSTA {OPENSTA.version} gave no figure:\n{report[-2000:]}")
    return float(found[1])
