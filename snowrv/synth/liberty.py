"""What a Liberty library says of each cell's area and energy."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import fmean

import numpy as np
from pydantic import BaseModel

_STATEMENT = re.compile(r'(\w+)\s*(?::\s*("[^"]*"|[^;\n]*)|\(((?:"[^"]*"|[^)"])*)\)\s*(\{)?)|\}')
_NUMBER = re.compile(r"-?\d*\.?\d+(?:e[-+]?\d+)?", re.IGNORECASE)
_PREFIXES = {"f": 1e-15, "p": 1e-12, "n": 1e-9, "u": 1e-6, "m": 1e-3}


class Pin(BaseModel, frozen=True):
    capacitance_pf: float
    # The energy that the cell itself takes when the pin changes, at some loads.
    loads_pf: list[float]
    energies_pj: list[float]

    def internal_pj(self, load_pf: float = 0) -> float:
        return float(np.interp(load_pf, self.loads_pf, self.energies_pj))


class CellType(BaseModel, frozen=True):
    area_um2: float
    leakage_uw: float
    pins: dict[str, Pin]


@dataclass
class _Group:
    kind: str = ""
    name: str = ""
    attributes: dict[str, str] = field(default_factory=dict)
    groups: list["_Group"] = field(default_factory=list)

    def each(self, *kinds: str) -> Iterator["_Group"]:
        return (group for group in self.groups if group.kind in kinds)

    def numbers(self, name: str) -> list[float]:
        return [float(number) for number in _NUMBER.findall(self.attributes.get(name, ""))]

    def number(self, name: str) -> float:
        return next(iter(self.numbers(name)), 0)

    def unit(self, name: str) -> float:
        """Such as "1nW", in watts."""
        prefix = re.search(r"([fpnum])[wf]", self.attributes.get(name, ""), re.IGNORECASE)
        return self.number(name) * (_PREFIXES[prefix[1].lower()] if prefix else 1)


def _parse(text: str) -> _Group:
    open_groups = [_Group()]
    for found in _STATEMENT.finditer(re.sub(r"(?s)/\*.*?\*/", "", text)):
        name, simple, listed, opens = found.groups()
        if opens:
            open_groups[-1].groups.append(group := _Group(name, listed.strip('" ')))
            open_groups.append(group)
        elif name:
            open_groups[-1].attributes[name] = simple or listed or ""
        else:
            open_groups.pop()
    return open_groups[0].groups[0]


def _curve(table: _Group, library: _Group) -> tuple[list[float], list[float]]:
    """Its loads and energies, at the sharpest input edge that it lists."""
    templates = {template.name: template for template in library.each("power_lut_template")}
    template, values = templates.get(table.name, _Group()), table.numbers("values")
    for axis in (1, 2):
        if "capacitance" in template.attributes.get(f"variable_{axis}", ""):
            loads = table.numbers(f"index_{axis}") or template.numbers(f"index_{axis}")
            return loads, values[:: len(values) // len(loads) if axis == 1 else 1][: len(loads)]
    return [0], values[:1]


def _pin(pin: _Group, library: _Group) -> Pin:
    """Rises and falls are equally common, and every cause of them is taken to be so too."""
    kinds = ("rise_power", "fall_power", "power")
    tables = (table for group in pin.each("internal_power") for table in group.each(*kinds))
    curves = [_curve(table, library) for table in tables] or [([0], [0])]
    loads = max((loads for loads, _ in curves), key=len)
    to_pf = library.unit("capacitive_load_unit") / 1e-12
    return Pin(
        capacitance_pf=to_pf * (pin.number("rise_capacitance") or pin.number("capacitance")),
        loads_pf=[to_pf * load for load in loads],
        energies_pj=[to_pf * fmean(np.interp(load, *curve) for curve in curves) for load in loads],
    )


def read_liberty(text: str) -> tuple[float, dict[str, CellType]]:
    """Its supply in volts, and its cells."""
    library = _parse(text)
    to_uw = library.unit("leakage_power_unit") / 1e-6
    return library.number("nom_voltage"), {
        cell.name: CellType(
            area_um2=cell.number("area"),
            leakage_uw=to_uw * cell.number("cell_leakage_power"),
            pins={pin.name: _pin(pin, library) for pin in cell.each("pin")},
        )
        for cell in library.each("cell")
    }
