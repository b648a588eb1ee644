"""What a search found, as it is printed and stored. Every figure in it was measured."""

from pydantic import BaseModel

from snowrv.build.program import Replacement
from snowrv.discover.ratified import Equivalent
from snowrv.spec.isa.descriptions import FlowValue
from snowrv.support.documents import Format1


class Found(BaseModel, frozen=True):
    mnemonic: str
    operands: list[str]
    function: str
    flow: dict[str, FlowValue]
    is_vector: bool
    pipelined_kge: float
    stages: int
    latency: int
    executed: int
    cycles_saved: int  # against the same set without it
    lines: list[Replacement]
    ratified: list[Equivalent]


class Design(BaseModel, frozen=True):
    instructions: list[str]
    cycles: int
    speedup: float
    pipelined_kge: float


class Answer(BaseModel, frozen=True):
    """docs/discover.md explains each field."""

    format: Format1 = 1
    program: str
    core: str
    budget_kge: float
    extension: str
    baseline_cycles: int
    cycles: int
    speedup: float
    pipelined_kge: float
    instructions: list[Found]
    front: list[Design]
    limits: list[str]
    reason: str | None  # why there is no instruction, if there is none
    optimistic: list[str]
