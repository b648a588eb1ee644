"""What each of a study's points needs in hardware, and whether its latencies could be built."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from snowrv.measure.record import Record
from snowrv.spec.isa.loading import load_isa
from snowrv.study.energy import pj_per_byte
from snowrv.study.plan import Entry
from snowrv.study.quantities import OF_HARDWARE
from snowrv.synth.area import added_units, areas, known_costs, with_own_units
from snowrv.synth.latencies import shortfalls
from snowrv.synth.results import Synthesis, recorded_synthesis
from snowrv.synth.units import all_units


def _in_field(entry: Entry) -> bool:
    return entry.values.get("sboxes") == "field"


def _design(entry: Entry) -> tuple[Any, ...]:
    """Points that differ only in their work run on the same hardware."""
    point = entry.point
    return point.kernel, point.core.sha256, point.compiler, _in_field(entry)


class Hardware:
    def __init__(self, measured: Iterable[tuple[Entry, Record]], quantities: set[str]) -> None:
        self._wanted = quantities & OF_HARDWARE
        self._custom = frozenset(custom.mnemonic for custom in load_isa().instructions)
        self._added = self._custom.union(*(unit.serves for unit in all_units().values()))
        self._shortfalls: dict[tuple[Any, ...], str] = {}
        self.syntheses: dict[frozenset[str], Synthesis] = {}  # by the custom instructions
        self._mnemonics: dict[tuple[Any, ...], set[str]] = defaultdict(set)
        for entry, record in measured if self._wanted else ():
            self._mnemonics[_design(entry)] |= record.mnemonics.keys()

    def _costs(self, entry: Entry, record: Record) -> dict[str, float | None]:
        """Nothing if a custom instruction that it ran has no Verilog, or none that works."""
        mnemonics = self._mnemonics[_design(entry)]
        if (custom := self._custom & mnemonics) not in self.syntheses:
            self.syntheses[custom] = with_own_units(custom)
        costs = self.syntheses[custom].by_name
        units = added_units(mnemonics, entry.point.core.settings, costs, _in_field(entry))
        if custom - {name for unit, _ in units for name in unit.serves}:
            return {}
        if "pj_per_byte" not in self._wanted:
            return {**areas(units)}
        return {**areas(units), "pj_per_byte": pj_per_byte(entry.point, record, units)}

    def _optimism(self, entry: Entry, record: Record) -> str:
        core, ran = entry.point.core, self._added.intersection(record.mnemonics)
        if (key := (ran, core.sha256, _in_field(entry))) not in self._shortfalls:
            found = shortfalls(
                ran, core.settings, known_costs(ran), _in_field(entry), bool(self._wanted)
            )
            self._shortfalls[key] = "; ".join(found)
        return self._shortfalls[key]

    @cached_property
    def _stale(self) -> set[str]:
        """The instructions whose units' recorded figures are stale."""
        recorded = recorded_synthesis()
        return {name for unit in recorded.stale() for name in recorded.by_name[unit].serves}

    def why_stale(self, entry: Entry, record: Record) -> str:
        is_synthesised = _in_field(entry) or entry.values.get("latencies") == "synthesised"
        ran = self._mnemonics[_design(entry)] if self._wanted else record.mnemonics
        is_stale = (self._wanted or is_synthesised) and self._stale.intersection(ran)
        return "a unit or its synthesis" if is_stale else ""

    def columns(self, entry: Entry, record: Record) -> dict[str, Any]:
        costs = self._costs(entry, record) if self._wanted else {}
        return costs | {"optimistic": self._optimism(entry, record)}
