"""The one unit that gives an added instruction both its latency and its price."""

from collections.abc import Iterable
from functools import cache
from typing import TypeVar

from pydantic import BaseModel

from snowrv.support import paths
from snowrv.support.documents import load

RECORDED = paths.RECORDED / "synthesis.json"
FIELD = "-field"  # ends the name of a unit whose S-boxes are field logic
FOLDED = "-folded"  # and of one that runs the same logic for several cycles


class Datapath(BaseModel, frozen=True):
    """What timing needs to know of a synthesised unit."""

    name: str
    bits: int
    serves: list[str]
    stages: int = 0  # of its pipelined form, if it has one
    interval: int = 1  # the cycles from one operation to the next

    @property
    def is_folded(self) -> bool:
        return self.name.endswith(FOLDED)


D = TypeVar("D", bound=Datapath)


class _Recorded(BaseModel):
    units: list[Datapath]


@cache
def recorded_datapaths() -> list[Datapath]:
    return load(_Recorded, RECORDED, "JSON").units


def serving(
    mnemonic: str, units: Iterable[D], xlen: int, in_field: bool, folded: bool = False
) -> D | None:
    """Folded or not, as asked. Then one as wide as the registers, and then the most shared."""

    def preference(unit: D) -> tuple[bool, bool, int, bool]:
        has_sboxes = unit.name.endswith(FIELD) == in_field
        return unit.is_folded == folded, unit.bits == xlen, len(unit.serves), has_sboxes

    return max((unit for unit in units if mnemonic in unit.serves), key=preference, default=None)
