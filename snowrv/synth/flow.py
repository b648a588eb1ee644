"""Maps a unit onto a cell library with Yosys, and times it with OpenSTA."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from snowrv.build.cache import cached, digest
from snowrv.build.generate.render import render_file
from snowrv.build.tools import OPENSTA, YOSYS, run
from snowrv.errors import BadInputError, ToolError
from snowrv.support.documents import read
from snowrv.synth.equivalence import TEMPLATES
from snowrv.synth.units import Unit

DEFAULT_LIBERTY = Path("/usr/share/qflow/tech/osu018/osu018_stdcells.lib")
CLOCK_MHZ, ACTIVITY = 100, 0.25  # for power: every net changes in this share of the cycles
LOAD_INVERTERS = 4  # on each output; one drives each input

_SCRIPTS = (TEMPLATES / "synthesis.ys.j2", TEMPLATES / "timing.tcl.j2")


@dataclass(frozen=True)
class Library:
    path: Path
    sha256: str
    nand2_um2: float
    driver: str
    load_pf: float


def _number(pattern: str, report: str) -> float:
    found = re.search(pattern, report, re.MULTILINE)
    if not found:
        raise ToolError(f"the synthesis tools gave no figure:\n{report[-2000:]}")
    return float(found[1])


def _map(folder: Path, module: str, parameters: Mapping[str, int]) -> str:
    """Writes netlist.v, and returns Yosys's count of its cells."""
    files = sorted(path.name for path in folder.glob("*.v"))
    values = {"files": files, "constrained": (folder / "constraints").exists()}
    script = render_file(_SCRIPTS[0], module=module, parameters=parameters, **values)
    (folder / "script.ys").write_text(script, "utf-8")
    run([YOSYS.path, "-q", "script.ys"], cwd=folder)
    return (folder / "area").read_text("utf-8")


def _analyse(folder: Path, script: str) -> str:
    (folder / "script.tcl").write_text(script, "utf-8")
    return run([OPENSTA.path, "-no_init", "-no_splash", "-exit", "script.tcl"], cwd=folder)


def _area(statistics: str) -> float:
    return _number(r"Chip area.*: ([\d.]+)", statistics)


def _remembered(key: list[str], liberty: Path, work: Callable[[Path], Any]) -> Any:
    """What `work` returns in a scratch folder that has the library."""

    def build(folder: Path) -> None:
        with TemporaryDirectory(prefix="snowrv-") as scratch:
            Path(scratch, "cells.lib").symlink_to(liberty.resolve())
            (folder / "figures.json").write_text(json.dumps(work(Path(scratch))), "utf-8")

    folder = cached("synthesis", [YOSYS.version, OPENSTA.version, Path(__file__), *key], build)
    return json.loads((folder / "figures.json").read_text("utf-8"))


def _probe(folder: Path) -> dict[str, Any]:
    """Finds the smallest NAND gate and inverter by asking for each."""

    def gate(expression: str) -> str:
        text = f"module gate(input a, input b, output y); assign y = {expression}; endmodule\n"
        (folder / "gate.v").write_text(text, "utf-8")
        return _map(folder, "gate", {})

    nand2, driver = _area(gate("~(a & b)")), re.findall(r"^ {5}(\S+) +1$", gate("~a"), re.M)[0]
    net = _analyse(folder, render_file(TEMPLATES / "probe.tcl.j2"))
    load = LOAD_INVERTERS * _number(r"Pin capacitance: +(?:r )?([\d.]+)", net)
    return {"nand2_um2": nand2, "driver": driver, "load_pf": load}


def read_library(path: Path | None) -> Library:
    if path is None and not DEFAULT_LIBERTY.exists():
        raise ToolError("no cell library; run `make setup`, or install qflow-tech-osu018")
    path = path or DEFAULT_LIBERTY
    if not path.is_file():
        raise BadInputError(f"{path}: no such file; --liberty takes a Liberty (.lib) file")
    sha256, tools = digest([path]), (YOSYS.path, OPENSTA.path)
    try:
        return Library(path, sha256, **_remembered([sha256, digest(_SCRIPTS)], path, _probe))
    except (ToolError, IndexError) as error:
        raise BadInputError(
            f"{path}: {' and '.join(Path(tool).name for tool in tools)} cannot use it as a Liberty "
            f"library, which needs an inverter, a buffer and a NAND gate. {error}"
        ) from error


def unit_digest(unit: Unit) -> str:
    """Of its Verilog and the way it is synthesised."""
    settings = json.dumps([unit.parameters, CLOCK_MHZ, ACTIVITY, LOAD_INVERTERS])
    return digest([unit.module, settings, *unit.sources, *_SCRIPTS])


def synthesise(unit: Unit, library: Library) -> dict[str, float]:
    def work(folder: Path) -> dict[str, float]:
        for path in unit.sources:
            (folder / path.name).write_text(read(path, "text"), "utf-8")
        constraints = f"set_driving_cell {library.driver}\nset_load {1000 * library.load_pf}\n"
        (folder / "constraints").write_text(constraints, "utf-8")
        statistics = _map(folder, unit.module, unit.parameters)
        if not (cells := _number(r"Number of cells: +(\d+)", statistics)):
            return dict.fromkeys(["cells", "area_um2", "delay_ns", "power_uw"], 0)
        conditions = {"clock_mhz": CLOCK_MHZ, "activity": ACTIVITY, "load_pf": library.load_pf}
        report = _analyse(folder, render_file(_SCRIPTS[1], driver=library.driver, **conditions))
        return {
            "cells": cells,
            "area_um2": _area(statistics),
            "delay_ns": _number(r"([\d.]+) +data arrival time", report),
            "power_uw": round(1e6 * _number(r"^Total(?: +\S+){3} +(\S+)", report), 3),
        }

    figures: dict[str, float] = _remembered([library.sha256, unit_digest(unit)], library.path, work)
    return figures
