"""A cell library, and the cells of it that the flow needs to know."""

import zlib
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from gzip import BadGzipFile
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from snowrv.build.generate.render import render_file
from snowrv.build.tools import OPENSTA, YOSYS
from snowrv.errors import BadInputError, ToolError
from snowrv.support.digests import digest
from snowrv.synth.default_library import default_liberty
from snowrv.synth.liberty import CellType, read_liberty
from snowrv.synth.netlist import CLOCK, Cell, Netlist
from snowrv.synth.tools import LIBERTY, TEMPLATES, remembered, yosys

_PROBE = TEMPLATES / "probe.ys.j2"
_GATES = {"$_NOT_", "$_AND_", "$_OR_", "$_XOR_"}  # of which Yosys makes a cell's function


class Cells(BaseModel, frozen=True):
    volts: float
    types: dict[str, CellType]
    functions: dict[str, Netlist]  # of each combinational cell
    nand2: str
    inverter: Cell
    flip_flop: Cell | None = None  # without one, no unit can be pipelined
    data_pin: str = ""


@dataclass(frozen=True, eq=False)
class Library:
    path: Path
    sha256: str
    cells: Cells

    @property
    def name(self) -> str:
        return Path(self.path.name.removesuffix(".gz")).stem

    def area_um2(self, cells: list[Cell]) -> float:
        return round(sum(self.cells.types[cell.kind].area_um2 for cell in cells), 4)

    def in_nand2(self, area_um2: float) -> float:
        return area_um2 / self.cells.types[self.cells.nand2].area_um2

    @property
    def flip_flop(self) -> Cell:
        if not self.cells.flip_flop:
            raise BadInputError(f"{self.path}: it has no flip-flop, so nothing can be pipelined")
        return self.cells.flip_flop

    def register(self, data: int, output: int, rank: int) -> Cell:
        inputs = self.flip_flop.inputs | {self.cells.data_pin: data}
        return self.flip_flop._replace(inputs=inputs, output=output, rank=rank)


def _smallest(scratch: Path, ports: str, logic: str, clocked: bool = False) -> Netlist:
    """Finds a cell by asking for what it does."""
    script = render_file(_PROBE, ports=ports, logic=logic, clocked=clocked)
    return Netlist.from_yosys(yosys(scratch, script)["probe"])


def _flip_flop(scratch: Path) -> dict[str, Any]:
    netlist = _smallest(scratch, "clock, a", "always @(posedge clock) y <= a", clocked=True)
    (cell,), ((clock,), (data,)) = netlist.cells, netlist.inputs.values()
    pins = {pin: CLOCK if net == clock else net for pin, net in cell.inputs.items()}
    data_pin = next(pin for pin, net in pins.items() if net == data)
    return {"flip_flop": cell._replace(inputs=pins), "data_pin": data_pin}


def _probe(scratch: Path, folder: Path) -> None:
    volts, types = read_liberty((scratch / LIBERTY).read_text("utf-8", errors="replace"))
    (nand2,) = _smallest(scratch, "a, b", "always @* y = ~(a & b)").cells
    (inverter,) = _smallest(scratch, "a", "always @* y = ~a").cells
    functions = {
        name: Netlist.from_yosys(module)
        for name, module in yosys(scratch, f"read_liberty -ignore_miss_func {LIBERTY}").items()
        if all(cell["type"] in _GATES for cell in module["cells"].values())
    }
    cells = Cells(
        volts=volts, types=types, functions=functions, nand2=nand2.kind, inverter=inverter
    )
    with suppress(ToolError, ValueError):
        cells = cells.model_copy(update=_flip_flop(scratch))
    (folder / "cells.json").write_text(cells.model_dump_json(), "utf-8")


@cache
def _read(path: Path, sha256: str) -> Library:
    folder = remembered([sha256, _PROBE], path, _probe)
    return Library(path, sha256, Cells.model_validate_json((folder / "cells.json").read_bytes()))


def read_library(path: Path | None = None) -> Library:
    if path and not path.is_file():
        raise BadInputError(f"{path}: no such file; --liberty takes a .lib or .lib.gz file")
    tools = f"{YOSYS.version} and OpenSTA {OPENSTA.version}"
    file = path or default_liberty()
    try:
        return _read(file, digest([file]))
    except (ToolError, LookupError, ValueError, BadGzipFile, EOFError, zlib.error) as error:
        if not path:
            raise ToolError(f"the flow does not work with {tools}: {error}") from error
        raise BadInputError(
            f"{path}: {tools} cannot use it as a Liberty library, which needs an inverter, "
            f"a buffer and a NAND gate. {error}"
        ) from error
