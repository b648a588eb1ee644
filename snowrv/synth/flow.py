"""Maps a unit onto a cell library with Yosys, and times it with OpenSTA."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from snowrv.build.generate.render import render_file
from snowrv.support.digests import stamp
from snowrv.support.documents import read
from snowrv.synth.conditions import CLOCK_MHZ, LOAD_INVERTERS, mapping_digest
from snowrv.synth.library import Library
from snowrv.synth.netlist import Netlist
from snowrv.synth.tools import TEMPLATES, figure, opensta, remembered, yosys
from snowrv.synth.units import Unit

_PERIOD_NS = 1000 / CLOCK_MHZ
_ARC = re.compile(r"\(INSTANCE c(\d+)\)|\(IOPATH (\w+) \w+ (.*)")

Delays = dict[int, dict[str, float]]  # by the net that a cell drives: from each of its pins


@dataclass(frozen=True)
class Built:
    """A unit's gates and figures, in the cache."""

    folder: Path

    @property
    def figures(self) -> dict[str, float]:
        return dict(json.loads((self.folder / "figures.json").read_bytes()))

    def netlist(self) -> Netlist:
        return Netlist.load(self.folder / "netlist.json")


class Mapped(Built):
    """A combinational one."""

    def delays(self) -> Delays:
        """Each is the mean of a rise and a fall, and all are only in proportion."""
        return dict(json.loads((self.folder / "delays.json").read_bytes()))


def _delays(sdf: str) -> Delays:
    delays: Delays = {}
    arcs: dict[str, float] = {}
    for net, pin, times in _ARC.findall(sdf):
        if net:
            delays[int(net)] = arcs = {}
        else:
            latest = [float(time) for time in re.findall(r"(-?[\d.]+)\)", times)]
            arcs[pin] = max(arcs.get(pin, 0), fmean(latest))
    return delays


def shortest_period_ns(scratch: Path, netlist: Netlist) -> float:
    """Of a pipelined unit."""
    report = opensta(scratch, netlist.verilog(), pipelined=True, period_ns=_PERIOD_NS)
    return round(_PERIOD_NS - figure(r"^slack (-?[\d.]+)", report), 4)


def synthesise(unit: Unit, library: Library) -> Mapped:
    inverter = library.cells.inverter
    pins = library.cells.types[inverter.kind].pins
    load_pf = LOAD_INVERTERS * pins[next(iter(inverter.inputs))].capacitance_pf

    def work(scratch: Path, folder: Path) -> None:
        for path in unit.sources:
            (scratch / path.name).write_text(read(path, "text"), "utf-8")
        constraints = f"set_driving_cell {inverter.kind}\nset_load {1000 * load_pf}\n"
        (scratch / "constraints").write_text(constraints, "utf-8")
        files = sorted(path.name for path in scratch.glob("*.v"))
        values = {"module": unit.module, "parameters": unit.parameters, "files": files}
        netlist = Netlist.from_yosys(
            yosys(scratch, render_file(TEMPLATES / "synthesis.ys.j2", **values))["unit"]
        )
        figures = {"cells": len(netlist.cells), "area_um2": library.area_um2(netlist.cells)}
        figures |= {"delay_ns": 0}
        delays: Delays = {}
        if netlist.cells:
            conditions = {"driver": inverter.kind, "load_pf": load_pf}
            report = opensta(
                scratch, netlist.verilog(), pipelined=False, period_ns=_PERIOD_NS, **conditions
            )
            figures["delay_ns"] = round(_PERIOD_NS - figure(r"^slack (-?[\d.]+)", report), 4)
            delays = _delays((scratch / "delays.sdf").read_text("utf-8"))
        netlist.save(folder / "netlist.json")
        (folder / "figures.json").write_text(json.dumps(figures), "utf-8")
        (folder / "delays.json").write_text(json.dumps([*delays.items()]), "utf-8")

    key = [library.sha256, mapping_digest(unit), stamp([Path(__file__)])]
    return Mapped(remembered(key, library.path, work))
