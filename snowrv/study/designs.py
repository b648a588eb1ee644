"""A design: a core with some families of instructions, in a stated form. That fixes its area."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from typing import Self

from snowrv.spec.added import pipes_for, priced
from snowrv.spec.core import Core
from snowrv.spec.core_files import changed_core
from snowrv.spec.datapaths import FIELD
from snowrv.spec.isa.loading import load_isa
from snowrv.study.format import Budget
from snowrv.synth.area import Added, added_units, areas, with_own_units
from snowrv.synth.latencies import latency_settings
from snowrv.synth.units import families

_VECTOR_REGISTERS = 32


@dataclass(frozen=True)
class Design:
    width: int | None  # VLEN and the datapath's; nothing keeps the core's own
    copies: tuple[tuple[str, int], ...] = ()  # for each family: of its units, in each vector pipe
    in_field: bool = False
    engines: int = 0  # of each unit that can be folded; with none, those are pipelined

    @property
    def families(self) -> frozenset[str]:
        return frozenset(family for family, _ in self.copies)

    def only(self, families: Collection[str]) -> Self:
        return replace(self, copies=tuple(each for each in self.copies if each[0] in families))


class DesignSpace:
    """The designs on one core that a budget's choices allow."""

    def __init__(self, core: Core, budget: Budget) -> None:
        added = priced(core.settings, load_isa())
        self._core, self._budget = core, budget
        self._members = {name: members & added for name, members in families().items()}
        self._allowed = self._members.keys() if budget.families is None else {*budget.families}
        self.synthesis = with_own_units(
            [name for family in self._allowed for name in self._members[family]]
        )
        self.synthesis.require_tools()
        self._costs = self.synthesis.by_name
        self.widths: list[int | None] = [*dict.fromkeys(budget.widths or ())] or [None]
        self.bare_core, self.core = cache(self._bare), cache(self._built)
        self._full, self._pipes = cache(self._filling), cache(self._pipes_for)

    def families_of(self, mnemonics: Collection[str]) -> frozenset[str] | None:
        """Of those added instructions. Nothing if the budget leaves one out, or one has no unit."""
        needed = frozenset(
            name for name, members in self._members.items() if members & {*mnemonics}
        )
        served = {name for unit in self._costs.values() for name in unit.serves}
        buildable = served.issuperset(
            [*mnemonics, *(n for each in needed for n in self._members[each])]
        )
        return needed if buildable and needed <= self._allowed else None

    def _bare(self, width: int | None) -> Core:
        return changed_core(
            self._core, {"vector.vlen": width, "vector.dlen": width} if width else {}
        )

    def _filling(self, family: str, width: int | None, in_field: bool, engines: int) -> Added:
        form = {"custom.sboxes": "field" if in_field else "table", "custom.engines": engines}
        core = changed_core(self.bare_core(width), form)
        return added_units(self._members[family], core.settings, self._costs) or []

    def _units(self, design: Design) -> Iterator[tuple[Added, Added]]:
        """For each family: what the design has, and what would fill the datapath."""
        for family, copies in design.copies:
            full = self._full(family, design.width, design.in_field, design.engines)
            most = copies * self._pipes(family)
            yield (
                [(unit, count if unit.is_folded else min(count, most)) for unit, count in full],
                full,
            )

    def _pipes_for(self, family: str) -> int:
        return max(
            pipes_for(name, self._core.settings, load_isa()) for name in self._members[family]
        )

    def in_effect(self, design: Design) -> Design:
        """Without a form that none of its units has."""
        units = [unit for has, _ in self._units(design) for unit, _ in has]
        in_field = any(unit.name.endswith(FIELD) for unit in units)
        is_folded = any(unit.is_folded for unit in units)
        return replace(design, in_field=in_field, engines=design.engines if is_folded else 0)

    def designs(self, families: Collection[str], width: int | None) -> Iterator[Design]:
        """Each different way to build those."""

        def choices(family: str) -> list[tuple[str, int]]:
            most = -(
                -max(count for _, count in self._full(family, width, False, 0))
                // self._pipes(family)
            )
            return [(family, n) for n in sorted({min(n, most) for n in self._budget.copies})]

        for copies in product(*map(choices, sorted(families))):
            forms = product((each == "field" for each in self._budget.sboxes), self._budget.engines)
            yield from dict.fromkeys(self.in_effect(Design(width, copies, *form)) for form in forms)

    def _built(self, design: Design) -> Core:
        """A unit that is narrower than the datapath holds its pipe for longer."""
        bare, units = self.bare_core(design.width), list(self._units(design))
        widths = (
            (
                " ".join(sorted(self._members[family].intersection(unit.serves))),
                unit.bits * count // self._pipes(family),
            )
            for (family, _), (has, full) in zip(design.copies, units, strict=True)
            for (unit, count), (_, most) in zip(has, full, strict=True)
            if count < most
        )
        cycles = "max(cycles, elements * sew / {})"
        narrow = [{"instructions": names, "cycles": cycles.format(bits)} for names, bits in widths]
        latencies = latency_settings(bare.settings, (unit for has, _ in units for unit, _ in has))
        rules = [*(bare.settings.rules or ()), *narrow]
        changes = latencies | ({"rules": rules} if narrow else {})
        if design.engines != (bare.settings.custom.engines or 0):
            changes["custom.engines"] = design.engines
        return changed_core(bare, changes)

    def areas(self, design: Design) -> dict[str, float]:
        """With a flip-flop for each bit that its vector registers have over the narrowest's."""
        found = areas([each for has, _ in self._units(design) for each in has])
        extra = _VECTOR_REGISTERS * ((design.width or 0) - min(self._budget.widths or [0]))
        registers_kge = extra * self.synthesis.flip_flop_nand2 / 1000
        return {
            "area_kge": found["area_kge"],
            "pipelined_kge": found["pipelined_kge"] + registers_kge,
        }
