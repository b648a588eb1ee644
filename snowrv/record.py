"""The result of one measurement, as it is printed and stored."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict

from snowrv.documents import Format1, load, read_json_lines, validate


class _Stored(BaseModel):
    model_config = ConfigDict(frozen=True)


class FunctionCost(_Stored):
    cycles: int
    instructions: int


class Provenance(_Stored):
    snowrv: str
    spike: str
    compiler: str
    flags: list[str]
    isa: str
    elf_sha256: str
    model_sha256: str
    core_sha256: str
    core_settings: dict[str, Any]


class Gem5Details(_Stored):
    version: str
    cpu: str
    extras_sha256: str
    code_sha256: str
    parameters_sha256: str
    unexpressed: list[str]
    statistics: dict[str, float]


class PacketMix(_Stored):
    name: str
    sizes: tuple[int, ...]


class Record(_Stored):
    """docs/formats.md explains each field."""

    format: Format1 = 1
    algorithm: str
    impl: str
    core: str
    sim: str
    bytes: int
    streams: int
    warm: bool
    in_place: bool
    compiler: str | None = None  # older records have only the provenance's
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
    code_bytes: int | None = None  # older records lack these three
    table_bytes: int | None = None
    packet_mix: PacketMix | None = None
    provenance: Provenance
    gem5: Gem5Details | None = None


class Results(_Stored):
    format: Format1 = 1
    records: list[Record]


def load_results(path: Path) -> list[Record]:
    """From `results.json`, or from `results.jsonl`, which has a record on each line."""
    if path.suffix != ".jsonl":
        return load(Results, path, "JSON").records
    return [validate(Record, data, origin) for origin, data in read_json_lines(path)]
