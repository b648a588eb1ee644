"""Core files: the one description of a modelled processor."""

import hashlib
import math
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, create_model, field_validator, model_validator

from snowrv.errors import BadInputError, choose, unknown_name
from snowrv.spec.isa.loading import load_isa
from snowrv.spec.isa.model import Instruction, Isa
from snowrv.spec.timing import Count, Units, timing_classes
from snowrv.support import documents, paths, workspace
from snowrv.support.documents import Format1, Section, between

Latency = Annotated[int, between(1, 1000)]
Penalty = Annotated[int, between(0, 10_000)]


def _latencies(group: str) -> BeforeValidator:
    """A key for each timing class of that group whose latency is not fixed."""
    fields: dict[str, Any] = {
        name.rpartition(".")[2]: (Latency | None, None) if timing.like else (Latency, ...)
        for name, timing in timing_classes().items()
        if name.rpartition(".")[0] == group and not timing.latency
    }
    table = create_model("Latencies", __base__=Section, **fields)
    return BeforeValidator(lambda data: table.model_validate(data).model_dump(exclude_none=True))


class Vector(Section):
    vlen: Annotated[int, between(128, 1024, power_of_two=True)]
    dlen: Annotated[int, between(32, 65536, power_of_two=True)]
    latency: Annotated[dict[str, int], _latencies("vector")]

    @property
    def datapath(self) -> int:
        return min(self.dlen, self.vlen)


class Custom(Section):
    base: Penalty
    per_step: Penalty
    minimum: Latency
    latency: dict[str, Latency] = Field(default_factory=dict)

    @field_validator("latency", mode="before")
    @classmethod
    def _names_instructions(cls, latencies: Any) -> Any:
        mnemonics = [instruction.mnemonic for instruction in load_isa().instructions]
        for name in latencies if isinstance(latencies, dict) else ():
            if name not in mnemonics:
                hint = "; in a file, a name with dots needs quotes"
                raise ValueError(unknown_name("instruction", name, mnemonics) + hint)
        return latencies

    def by_rule(self, steps: float) -> int:
        """Part of a step, as synthesis may find, counts as a whole one."""
        return max(self.minimum, self.base + self.per_step * math.ceil(steps))

    def latency_of(self, instruction: Instruction) -> int:
        return self.latency.get(instruction.mnemonic, self.by_rule(instruction.steps))


class Predictor(Section):
    entries: Annotated[int, between(1, 1 << 20, power_of_two=True)]
    miss_cycles: Penalty


class Cache(Section):
    size_kib: Annotated[int, between(1, 16384)]
    ways: Annotated[int, between(1, 64)]
    line_bytes: Annotated[int, between(16, 1024, power_of_two=True)]
    miss_cycles: Penalty

    @property
    def sets(self) -> int:
        return self.size_kib * 1024 // (self.ways * self.line_bytes)

    @model_validator(mode="after")
    def _has_whole_sets(self) -> Self:
        whole = self.sets * self.ways * self.line_bytes == self.size_kib * 1024
        if not whole or self.sets.bit_count() != 1:
            raise ValueError(
                f"{self.size_kib} KiB in {self.ways} ways of {self.line_bytes}-byte lines does not "
                "make a power-of-two number of sets; change size_kib or ways"
            )
        return self


class DataCache(Cache):
    crossing_cycles: Penalty


Entries = Annotated[int, between(16, 1024)]


class OutOfOrder(Section):
    reorder_buffer: Entries
    issue_queue: Entries
    load_queue: Entries
    store_queue: Entries
    rename_registers: Entries
    misses_in_flight: Annotated[int, between(1, 64)]


class Minor(Section):
    """Costs of gem5's MinorCPU, which the cycle model adds. Each is left out by default."""

    micro_ops: bool = False
    access_ends_cycle: bool = False
    predicts_vl: bool = False
    taken_branch_cycles: Annotated[int, between(0, 100)] = 0
    commit_window: Annotated[int, between(0, 1024)] = 0


class CoreSettings(Section):
    format: Format1
    description: str = ""
    clock_mhz: Annotated[float, between(0.001, 100_000)]
    issue_width: Count
    units: Units
    latency: Annotated[dict[str, int], _latencies("")]
    vector: Vector
    custom: Custom
    predictor: Predictor | None = None
    l1i: Cache | None = None
    l1d: DataCache | None = None
    minor: Minor | None = None
    out_of_order: OutOfOrder | None = None

    def latency_of(self, timing_class: str) -> int:
        timing = timing_classes()[timing_class]
        group, _, key = timing_class.rpartition(".")
        stated = (self.vector.latency if group else self.latency).get(key, timing.latency)
        return stated or self.latency_of(timing.like or "")

    def class_timings(self, isa: Isa) -> dict[str, tuple[str, int]]:
        """The unit and the latency of each class. A custom instruction is a class of its own."""
        standard = timing_classes().items()
        return {name: (timing.unit, self.latency_of(name)) for name, timing in standard} | {
            custom.mnemonic: ("vector", self.custom.latency_of(custom))
            for custom in isa.instructions
        }

    def setting(self, key: str) -> Any:
        """The value of a dotted key, or None if the core file leaves it out."""
        value: Any = self
        for name in _key_path(key):
            value = value.get(name) if isinstance(value, dict) else getattr(value, name, None)
        return value


def _key_path(key: str) -> list[str]:
    return key.split(".", 2 if key.startswith("custom.latency.") else -1)  # a mnemonic has dots


@dataclass(frozen=True)
class Core:
    name: str
    settings: CoreSettings

    @cached_property
    def sha256(self) -> str:
        # A table that came later is left out if absent, so that older cores keep their digests.
        absent = {name for name in ("minor", "out_of_order") if not getattr(self.settings, name)}
        text = self.settings.model_dump_json(exclude={"description", *absent})
        return hashlib.sha256(text.encode()).hexdigest()


def shipped_cores() -> dict[str, Path]:
    return {path.stem: path for path in sorted(paths.CORES.glob("*.toml"))}


def named_cores() -> dict[str, Path]:
    """The shipped ones, and the workspace's."""
    cores = shipped_cores()
    for path in (
        file for folder in workspace.folders("cores") for file in sorted(folder.glob("*.toml"))
    ):
        if cores.setdefault(path.stem, path) != path:
            raise BadInputError(f"{path}: a shipped core has this name; rename the file")
    return cores


def _override(data: dict[str, Any], assignment: str) -> None:
    key, _, text = (part.strip() for part in assignment.partition("="))
    try:
        value = tomllib.loads(f"value = {text}")["value"]
    except tomllib.TOMLDecodeError as error:
        raise BadInputError(
            f"--set {assignment}: expected KEY=VALUE with a number or a quoted string, "
            "such as vector.vlen=512"
        ) from error
    *tables, last = _key_path(key)
    for table in tables:
        data = data.setdefault(table, {})
        if not isinstance(data, dict):
            raise BadInputError(f"--set {assignment}: '{table}' is a value, and has no keys")
    data[last] = value


def is_path(name: str) -> bool:
    return name.lower().endswith(".toml") or "/" in name


def load_core(name: str, overrides: Sequence[str] = (), folder: Path = Path()) -> Core:
    """Loads a core by name, or a core file by path, then applies KEY=VALUE overrides."""
    path = folder / name if is_path(name) else choose("core", name, named_cores())
    data = documents.read(path, "TOML")
    for assignment in overrides:
        _override(data, assignment)
    origin = " ".join([f"core {name}", *(f"--set {assignment}" for assignment in overrides)])
    return Core(path.stem, documents.validate(CoreSettings, data, origin if overrides else path))
