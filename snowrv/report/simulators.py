"""The same calls on Spike and on gem5, side by side."""

from collections.abc import Collection, Mapping, Sequence

from snowrv.record import Record
from snowrv.report.frames import SOFTWARE_ONLY, TITLES
from snowrv.report.table import ABSENT, Table, three_figures

STALE = "!"
# Each column's simulator and core.
COLUMNS = {"Spike": ("spike", "inorder"), "Minor": ("gem5", "minor"), "O3": ("gem5", "ooo")}

Key = tuple[str, str, str, str, int, int]


def key_of(record: Record) -> Key:
    return record.sim, record.core, record.algorithm, record.impl, record.bytes, record.streams


class Figures:
    """Finds a record by its column and its work, and marks what rests on a stale one."""

    def __init__(self, records: Sequence[Record], stale: Collection[Key]) -> None:
        self._records: Mapping[Key, Record] = {key_of(it): it for it in records}
        self._stale = stale

    def _find(self, column: str, like: Record, impl: str) -> Record | None:
        return self._records.get((*COLUMNS[column], like.algorithm, impl, like.bytes, like.streams))

    def _marked(self, text: str, *records: Record) -> str:
        return text + STALE * any(key_of(it) in self._stale for it in records)

    def cost(self, column: str, like: Record) -> str:
        found = self._find(column, like, like.impl)
        return self._marked(three_figures(found.cycles_per_byte or 0), found) if found else ABSENT

    def gbit_per_s(self, column: str, like: Record) -> str:
        found = self._find(column, like, like.impl)
        return self._marked(three_figures(found.mbit_per_s / 1000), found) if found else ABSENT

    def speedup(self, column: str, like: Record) -> str:
        found = [self._find(column, like, impl) for impl in (like.impl, *SOFTWARE_ONLY)]
        records = [it for it in found if it]
        if len(records) < len(found):
            return ABSENT
        ours, *software = (it.cycles for it in records)
        return self._marked(f"{three_figures(min(software) / ours)}×", *records)


def simulators_table(
    rows: Sequence[Record], figures: Figures, title: str, notes: list[str]
) -> Table:
    sections: dict[str, list[list[str]]] = {}
    for record in rows:
        cells = [
            cell(column, record) for cell in (figures.speedup, figures.cost) for column in COLUMNS
        ]
        sections.setdefault(TITLES[record.algorithm], []).append([record.impl, *cells])
    names = [name if sim == "spike" else f"gem5 {name}" for name, (sim, _) in COLUMNS.items()]
    return Table(
        title, "implementation", {"speed-up": names, "cycles per byte": names}, sections, notes
    )
