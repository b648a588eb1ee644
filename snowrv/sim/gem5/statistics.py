"""Reads gem5's stats.txt."""

import math
import re

_PREDICTOR = "system.cpu.branchPred."
# The statistic behind each of a record's events.
_EVENTS = {
    "branches": f"{_PREDICTOR}committed_0::DirectCond",
    "branch_misses": f"{_PREDICTOR}corrected_0::total",
    "icache_misses": "system.cpu.icache.overallMshrMisses::total",
    "dcache_misses": "system.cpu.dcache.overallMshrMisses::total",
}


def read_statistics(text: str) -> dict[str, float]:
    """The first dump, less what is zero or undefined, and what describes the host."""
    first = text.partition("End Simulation Statistics")[0]
    pairs = re.findall(r"^((?!host)[a-z]\S*) +(\S+)", first, re.MULTILINE)
    values = {name: float(value) for name, value in pairs if value != "|"}
    return {name: value for name, value in values.items() if value and math.isfinite(value)}


def events(statistics: dict[str, float]) -> dict[str, int]:
    return {event: int(statistics.get(name, 0)) for event, name in _EVENTS.items()}


def headline(statistics: dict[str, float]) -> dict[str, float]:
    kept = {"simTicks", "system.cpu.numCycles", "system.cpu.commitStats0.numOps", *_EVENTS.values()}
    return {name: value for name, value in statistics.items() if name in kept}
