"""What tables and plots can show, and how axes' values are written."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from snowrv.measure.axes import AXES
from snowrv.support import workspace
from snowrv.support.numbers import ABSENT, three_figures
from snowrv.workloads.catalogue import catalogue, titles
from snowrv.workloads.mixes import IMIX


@dataclass(frozen=True)
class Quantity:
    heading: str
    in_full: str
    write: Callable[[float], str] = three_figures

    def text(self, value: float) -> str:
        return ABSENT if math.isnan(value) else self.write(value)


def _times(value: float) -> str:
    return f"{three_figures(value)}×"


_whole = "{:,.0f}".format

_QUANTITIES = {
    "cycles": Quantity("cycles", "cycles", _whole),
    "instructions": Quantity("instructions", "instructions", _whole),
    "cycles_per_byte": Quantity("cyc/B", "cycles per byte"),
    "cycles_per_call": Quantity("cyc/call", "cycles per call", _whole),
    "cycles_per_element": Quantity("cyc/element", "cycles per element"),
    "calls_per_s": Quantity("calls/s", "calls a second", _whole),
    "mbit_per_s": Quantity("Mbit/s", "throughput (Mbit/s)"),
    "gbit_per_s": Quantity("Gbit/s", "throughput (Gbit/s)"),
    "packets_per_s": Quantity("packets/s", "packets a second", _whole),
    "ipc": Quantity("IPC", "instructions per cycle"),
    "gain": Quantity("gain", "speed-up over the baseline (×)", _times),
    "cost": Quantity("cost", "cycles relative to the baseline (×)", _times),
    "change": Quantity("change", "cycles over the baseline's (%)", "{:+.1f}%".format),
    "code_bytes": Quantity("code", "code (bytes)", _whole),
    "table_bytes": Quantity("tables", "tables (bytes)", _whole),
    "stack_bytes": Quantity("stack", "stack (bytes)", _whole),
    "area_kge": Quantity("logic kGE", "added logic (thousands of NAND2 gates)"),
    "pipelined_kge": Quantity("kGE", "added area with registers (thousands of NAND2 gates)"),
    "share_of_core": Quantity("of the core", "added area (% of the core's)", "{:.1f}%".format),
    "pj_per_byte": Quantity("pJ/B", "energy of the added units (pJ per byte)"),
    "area_mm2": Quantity("logic mm²", "added logic (mm²)"),
}
OF_HARDWARE = {"area_kge", "area_mm2", "pipelined_kge", "share_of_core", "pj_per_byte"}
OVER_BASELINE = ("gain", "cost", "change")
SHARE = Quantity("share", "share of cycles (%)", "{:.1f}%".format)

_TITLES = {name: axis.title for name, axis in AXES.items() if axis.title} | {
    "vector.vlen": "VLEN (bits)",
    "vector.dlen": "datapath width, DLEN (bits)",
    "l1d.size_kib": "L1 data cache (KiB)",
    "custom.per_step": "cycles for each stage of a custom instruction",
    "what_if_penalty": "extra cycles for each assumed instruction",
}


@workspace.read_once
def quantities() -> dict[str, Quantity]:
    """With the speed-ups that kernels.toml declares."""
    return _QUANTITIES | {
        name: Quantity(speedup.heading, f"speed-up over {speedup.title} (×)", _times)
        for name, speedup in catalogue().speedups.items()
    }


def axis_title(axis: str) -> str:
    return quantities()[axis].in_full if axis in quantities() else _TITLES.get(axis, axis)


def is_absent(value: Any) -> bool:
    return value is None or value != value


def value_text(axis: str, value: Any) -> str:
    """As it stands under a heading that names the axis."""
    if axis == "algorithm":
        return titles().get(value, str(value))
    if axis == "bytes":
        return (
            {IMIX.name: "IMIX"}.get(value, value) if isinstance(value, str) else f"{value:,.0f} B"
        )
    if axis in AXES and (words := AXES[axis].words):
        return words[bool(value)]
    return str(value).lower() if isinstance(value, bool) else str(value)


def label(values: Mapping[str, Any]) -> str:
    """Several axes' values as one phrase."""
    words = {
        axis: value_text(axis, value) for axis, value in values.items() if not is_absent(value)
    }
    if "streams" in words and "size" in words and words["streams"] == "1":
        del words["streams"]
    if "streams" in words:
        count = words.pop("streams")
        if "bytes" not in words:
            words["streams"] = "1 stream" if count == "1" else f"{count} streams"
        elif count != "1":
            words["bytes"] = f"{count}×{words['bytes']}"
    return ", ".join(
        AXES[axis].phrase.format(word) if axis in AXES else f"{axis}={word}"
        for axis, word in words.items()
        if word
    )
