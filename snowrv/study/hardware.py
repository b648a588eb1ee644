"""What each of a study's points needs in hardware."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from snowrv.measure.record import Record
from snowrv.spec.isa.loading import load_isa
from snowrv.study.energy import pj_per_byte
from snowrv.study.plan import Entry
from snowrv.study.quantities import OF_HARDWARE
from snowrv.synth.area import added_units, areas, share_of_core, with_own_units
from snowrv.synth.results import Synthesis, recorded_synthesis


def _design(entry: Entry) -> tuple[Any, ...]:
    """Points that differ only in their work run on the same hardware."""
    point = entry.point
    return point.kernel, point.core.sha256, point.compiler


class Hardware:
    def __init__(self, measured: Iterable[tuple[Entry, Record]], quantities: set[str]) -> None:
        self._wanted = quantities & OF_HARDWARE
        self._custom = frozenset(custom.mnemonic for custom in load_isa().instructions)
        self.syntheses: dict[frozenset[str], Synthesis] = {}  # by the custom instructions
        self.without_units: set[str] = set()
        self._added: dict[tuple[Any, ...], set[str]] = defaultdict(set)
        for entry, record in measured if self._wanted else ():
            self._added[_design(entry)].update(record.added)

    def columns(self, entry: Entry, record: Record) -> dict[str, float | None]:
        """Nothing if an added instruction that it ran has no Verilog, or none that works."""
        if not self._wanted:
            return {}
        added = load_isa().with_movers(self._added[_design(entry)])
        if (custom := self._custom & added) not in self.syntheses:
            self.syntheses[custom] = with_own_units(custom)
        costs = self.syntheses[custom].by_name
        if (units := added_units(added, entry.point.core.settings, costs)) is None:
            self.without_units |= added.difference(*(unit.serves for unit in costs.values()))
            return {}
        found = {**areas(units), "share_of_core": share_of_core(units, entry.point.core.settings)}
        if "pj_per_byte" in self._wanted:
            found["pj_per_byte"] = pj_per_byte(entry.point, record, units)
        return found

    @cached_property
    def _stale(self) -> set[str]:
        """The instructions whose units' recorded figures are stale."""
        recorded = recorded_synthesis()
        return {name for unit in recorded.stale() for name in recorded.by_name[unit].serves}

    def why_stale(self, entry: Entry, record: Record) -> str:
        """A unit gives its instructions their latency, as well as their area."""
        is_stale = self._stale.intersection(self._added.get(_design(entry), record.added))
        return "a unit or its synthesis" if is_stale else ""
