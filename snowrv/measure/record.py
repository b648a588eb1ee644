"""The result of one measurement, as it is printed and stored."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field

from snowrv.build.program import Replacement
from snowrv.sim.origin import Origin
from snowrv.support import migrations
from snowrv.support.documents import Format1, load, read_json_lines, validate
from snowrv.workloads.mixes import PacketMix


class FunctionCost(BaseModel, frozen=True):
    cycles: int
    instructions: int


class _Measurement(BaseModel, frozen=True):
    format: Format1 = 1
    algorithm: str
    impl: str
    core: str
    sim: str
    bytes: int
    streams: int
    warm: bool
    in_place: bool
    compiler: str | None  # none built a ready-made ELF
    verified: bool
    cycles: int
    instructions: int
    cycles_per_byte: float | None
    mbit_per_s: float
    issue_cycles: int
    stalls: dict[str, int]
    events: dict[str, int]
    mix: dict[str, int]
    mnemonics: dict[str, int]
    functions: dict[str, FunctionCost]
    stack_bytes: int
    code_bytes: int | None
    table_bytes: int | None
    packet_mix: PacketMix | None = None
    assumed: list[str] = Field(default_factory=list)
    added: list[str] = Field(default_factory=list)
    optimistic: list[str] = Field(default_factory=list)
    kernel: str | None = None  # which one ran, if the implementation has several
    packets_per_s: float | None  # if the work has messages
    size: str = ""
    cycles_per_call: float | None = None  # these three are for work that has none
    calls_per_s: float | None = None
    cycles_per_element: float | None = None
    inline_vsetvli: int = 0
    select: str = ""
    selected: list[Replacement] = Field(default_factory=list)
    unselectable: list[str] = Field(default_factory=list)
    calls: int | None = None  # the rest are a whole program's
    exit_code: int | None = None
    stdout: str | None = None
    stderr: str | None = None
    arguments: list[str] | None = None
    stdin_sha256: str | None = None
    files_read: dict[str, str] | None = None
    files_written: dict[str, str] | None = None


class Record(Origin, _Measurement, frozen=True):
    """docs/formats.md explains each field."""


def fastest(records: Iterable[Record]) -> Record:
    return min(records, key=lambda record: record.cycles)


INLINE_ASSEMBLY_COST = (
    "the stock compiler meets custom vector instructions as inline assembly, which sets vl and "
    "vtype for itself. The patched one, which `snowrv llvm` builds, avoids that for an intrinsic"
)


def verdict(verified: bool) -> str:
    return "output checked" if verified else "output not checked"


_Stored = Annotated[Record, BeforeValidator(migrations.record)]


class Results(BaseModel, frozen=True):
    format: Format1 = 1
    records: list[_Stored]


def load_results(path: Path) -> list[Record]:
    """From `results.json`, or from `results.jsonl`, which has a record on each line."""
    if path.suffix != ".jsonl":
        return load(Results, path, "JSON").records
    return [
        validate(Record, migrations.record(data), origin) for origin, data in read_json_lines(path)
    ]
