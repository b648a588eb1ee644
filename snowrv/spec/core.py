"""What a core file may say: the one description of a modelled processor."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BeforeValidator,
    Field,
    PrivateAttr,
    create_model,
    field_validator,
    model_validator,
)

from snowrv.errors import unknown_name
from snowrv.spec.datapaths import (
    D,
    Datapath,
    recorded_cores,
    recorded_datapaths,
    serving,
    state_stages,
)
from snowrv.spec.isa.loading import load_isa
from snowrv.spec.isa.model import Instruction, Isa
from snowrv.spec.rules import Rule, check_unit_names
from snowrv.spec.timing import Count, Units, class_members, standard_extensions, timing_classes
from snowrv.support.digests import digest
from snowrv.support.documents import Format1, Section, between

Latency = Annotated[int, between(1, 1000)]
Penalty = Annotated[int, between(0, 10_000)]
Sboxes = Literal["table", "field"]
Chaining = Literal["none", "register", "beat"]

READ_PORTS, WRITE_PORTS = 2, 1  # on the integer registers, that an ordinary instruction has


def _latencies(group: str) -> BeforeValidator:
    """A key for each timing class of that group whose latency is not fixed."""
    fields: dict[str, Any] = {
        name.rpartition(".")[2]: (Latency | None, None)
        if timing.like or timing.from_unit
        else (Latency, ...)
        for name, timing in timing_classes().items()
        if name.rpartition(".")[0] == group and not timing.latency
    }
    table = create_model("Latencies", __base__=Section, **fields)
    return BeforeValidator(lambda data: table.model_validate(data).model_dump(exclude_none=True))


@cache
def instructions_by_extension(isa: Isa) -> dict[str, frozenset[str]]:
    """Every extension that a core file may list."""
    return standard_extensions() | {
        extension.name.lower(): frozenset(custom.mnemonic for custom in isa.members(extension))
        for extension in isa.extensions
    }


def has_vectors(extensions: Sequence[str]) -> bool:
    return any(name == "v" or name.startswith("zv") for name in extensions)


def has_floating_point(extensions: Sequence[str], xlen: int) -> bool:
    """RV64GC has F and D. RV32IMAC gains them with any extension that needs them."""
    return xlen == 64 or any(name.startswith(("v", "zv", "zf")) for name in extensions)


class Vector(Section):
    vlen: Annotated[int, between(128, 1024, power_of_two=True)]
    dlen: Annotated[int, between(32, 65536, power_of_two=True)]
    latency: Annotated[dict[str, int], _latencies("vector")]
    memory_width: Annotated[int, between(32, 1024, power_of_two=True)] | None = None
    charges: Literal["vl", "lmul"] | None = None
    chaining: Chaining | None = None
    queue: Annotated[int, between(0, 256)] | None = None
    loads_wait_for_stores: bool | None = None
    shares_write_port: bool | None = None

    @property
    def datapath(self) -> int:
        return min(self.dlen, self.vlen)


@cache
def _least_vector_unit() -> Vector:
    needed = (
        name.partition(".")[2]
        for name, timing in timing_classes().items()
        if name.startswith("vector.") and not (timing.latency or timing.like or timing.from_unit)
    )
    return Vector(vlen=128, dlen=128, latency=dict.fromkeys(needed, 1))


def unit_of(custom: Instruction) -> str:
    """That of the ratified crypto instructions of its kind, or else the memory port."""
    like = "load" if custom.access else "vector.aes" if custom.is_vector else "aes"
    return timing_classes()[like].unit


class Custom(Section):
    base: Penalty
    per_step: Penalty
    minimum: Latency
    latency: dict[str, Latency] = Field(default_factory=dict)
    sboxes: Sboxes | None = None
    engines: Annotated[int, between(0, 16)] | None = None
    host: str | None = None
    read_ports: Annotated[int, between(READ_PORTS, 8)] = READ_PORTS
    write_ports: Annotated[int, between(WRITE_PORTS, 4)] = WRITE_PORTS
    _workspace_units: Sequence[Datapath] = PrivateAttr(())

    @field_validator("latency", mode="before")
    @classmethod
    def _names_instructions(cls, latencies: Any) -> Any:
        mnemonics = [instruction.mnemonic for instruction in load_isa().instructions]
        for name in latencies if isinstance(latencies, dict) else ():
            if name not in mnemonics:
                hint = "; in a file, a name with dots needs quotes"
                raise ValueError(unknown_name("instruction", name, mnemonics) + hint)
        return latencies

    @field_validator("host")
    @classmethod
    def _names_a_real_core(cls, host: str) -> str:
        if host not in recorded_cores():
            raise ValueError(unknown_name("core with RTL", host, recorded_cores()))
        return host

    def with_units(self, of_workspace: Sequence[Datapath]) -> Self:
        copy = self.model_copy()
        copy._workspace_units = of_workspace
        return copy

    def unit_for(self, mnemonic: str, xlen: int = 0) -> Datapath | None:
        return self.choose(mnemonic, [*recorded_datapaths(), *self._workspace_units], xlen)

    def choose(self, mnemonic: str, units: Iterable[D], xlen: int) -> D | None:
        unit = serving(mnemonic, units, xlen, self.sboxes == "field", bool(self.engines))
        return unit.inside(self.host) if unit else None

    def by_rule(self, stages: int) -> int:
        return max(self.minimum, self.base + self.per_step * stages)

    def _stages(self, instruction: Instruction) -> int:
        """Until it has a unit, the steps in its description stand in for them."""
        unit = self.unit_for(instruction.mnemonic)
        return (unit and unit.stages) or instruction.steps

    def latency_of(self, instruction: Instruction) -> int:
        return self.latency.get(instruction.mnemonic, self.by_rule(self._stages(instruction)))

    def state_latency(self, instruction: Instruction) -> int:
        """State stays in the unit, so it takes only the stages: it is not read or written back."""
        stages, unit = self._stages(instruction), self.unit_for(instruction.mnemonic)
        needed = state_stages(unit, self.host) if unit else stages
        saved = max(0, self.by_rule(stages) - self.per_step * max(1, needed))
        return max(1, self.latency_of(instruction) - saved)


class Predictor(Section):
    entries: Annotated[int, between(1, 1 << 20, power_of_two=True)] | None = None
    history_bits: Annotated[int, between(0, 64)] | None = None
    tagged_tables: Annotated[int, between(0, 16)] | None = None
    miss_cycles: Penalty
    straddle_cycles: Penalty | None = None
    taken_cycles: Penalty | None = None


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


class FirstLevel(Cache):
    misses_in_flight: Annotated[int, between(0, 64)] | None = None
    prefetch_lines: Annotated[int, between(0, 64)] | None = None


class DataCache(FirstLevel):
    crossing_cycles: Penalty
    store_buffer: Annotated[int, between(0, 256)] | None = None
    store_to_load_cycles: Penalty | None = None


class Misaligned(Section):
    """A misaligned scalar access that lies in two words takes so many more cycles."""

    word_bytes: Annotated[int, between(4, 1024, power_of_two=True)]
    cycles: Penalty


Entries = Annotated[int, between(16, 1024)]


class OutOfOrder(Section):
    reorder_buffer: Entries
    issue_queue: Entries
    load_queue: Entries
    store_queue: Entries
    rename_registers: Entries
    misses_in_flight: Annotated[int, between(1, 64)]
    own_queues: dict[str, Annotated[int, between(1, 1024)]] | None = None
    split_queue: Annotated[int, between(1, 1024)] = 8  # after the vector queue, if it has one
    # By default these are as gem5's O3CPU has them.
    predicts_vl: bool = True
    line_cycles: Penalty = 1
    store_cycles: Penalty = 5
    release_cycles: Latency = 6
    replay_cycles: Penalty = 6


class Minor(Section):
    """Costs of gem5's MinorCPU, which the cycle model adds. Each is left out by default."""

    micro_ops: bool = False
    access_ends_cycle: bool = False
    predicts_vl: bool = False
    taken_branch_cycles: Annotated[int, between(0, 100)] = 0
    commit_window: Annotated[int, between(0, 1024)] = 0


class CoreSettings(Section):
    """docs/cores.md explains each key."""

    format: Format1
    description: str = ""
    clock_mhz: Annotated[float, between(0.001, 100_000)]
    xlen: Literal[32, 64] = 64
    issue_width: Count
    units: Units
    latency: Annotated[dict[str, int], _latencies("")]
    vector: Vector | None = None
    custom: Custom
    predictor: Predictor | None = None
    l1i: FirstLevel | None = None
    l1d: DataCache | None = None
    misaligned: Misaligned | None = None
    writes_back_in_order: bool | None = None
    minor: Minor | None = None
    out_of_order: OutOfOrder | None = None
    l2: Cache | None = None
    extensions: list[str] | None = None
    what_if_penalty: Annotated[int, between(0, 100)] | None = None
    rules: Annotated[list[Rule], Field(max_length=1000)] | None = None

    @field_validator("extensions")
    @classmethod
    def _names_extensions(cls, names: list[str]) -> list[str]:
        for name in names:
            if name.lower() not in (known := instructions_by_extension(load_isa())):
                raise ValueError(unknown_name("extension", name, known))
        return [name.lower() for name in names]

    @field_validator("rules")
    @classmethod
    def _names_units(cls, rules: list[Rule] | None) -> list[Rule] | None:
        check_unit_names(rules or ())
        return rules

    @model_validator(mode="after")
    def _second_level_has_a_first(self) -> Self:
        if self.l2 and not (self.l1i or self.l1d):
            raise ValueError("[l2] serves the misses of [l1i] and [l1d]; add one of those")
        return self

    @model_validator(mode="after")
    def _queues_are_of_units(self) -> Self:
        for name in self.setting("out_of_order.own_queues") or ():
            if name not in self.unit_counts:
                hint = "in out_of_order.own_queues: "
                raise ValueError(hint + unknown_name("unit", name, self.unit_counts))
        return self

    @property
    def unit_counts(self) -> dict[str, int]:
        """With one of each kind that only a rule names."""
        counts = dict(self.units)
        return counts | {
            rule.unit: counts.get(rule.unit, 1) for rule in self.rules or () if rule.unit
        }

    def folded_units(self, isa: Isa) -> dict[str, Datapath]:
        """By the mnemonics that they run."""
        units = {each.mnemonic: self.unit_for(each.mnemonic) for each in isa.instructions}
        return {name: unit for name, unit in units.items() if unit and unit.is_folded}

    def resources(self, isa: Isa) -> dict[str, int]:
        """How many it has of each kind of pipe, and then of each folded unit."""
        folded = (unit.name for unit in self.folded_units(isa).values())
        return self.unit_counts | dict.fromkeys(folded, self.custom.engines or 1)

    @property
    def vector_unit(self) -> Vector:
        """A core that has none gets the least one, which nothing uses."""
        return self.vector or _least_vector_unit()

    def lacks(self, isa: Isa) -> frozenset[str]:
        """The instructions that it runs only by assumption."""
        if self.extensions is None:
            return frozenset()
        known = instructions_by_extension(isa)
        has = (known.get(name, ()) for name in self.extensions)
        return frozenset().union(*known.values()).difference(*has)

    def unit_for(self, mnemonic: str) -> Datapath | None:
        return self.custom.unit_for(mnemonic, self.xlen)

    def latency_of(self, timing_class: str) -> int:
        timing = timing_classes()[timing_class]
        group, _, key = timing_class.rpartition(".")
        stated = (self.vector_unit.latency if group else self.latency).get(key, timing.latency)
        if not stated and timing.from_unit:
            units = map(self.unit_for, class_members()[timing_class])
            return self.custom.by_rule(max(unit.stages for unit in units if unit))
        return stated or self.latency_of(timing.like or "")

    def class_timings(self, isa: Isa) -> dict[str, tuple[str, int]]:
        """The unit and the latency of each class. A custom instruction is a class of its own."""
        standard = timing_classes().items()
        return {name: (timing.unit, self.latency_of(name)) for name, timing in standard} | {
            custom.mnemonic: (unit_of(custom), self._result_latency(custom))
            for custom in isa.instructions
        }

    def _result_latency(self, custom: Instruction) -> int:
        """A load's unit adds its stages, unless the data and the address pass no logic."""
        own, unit = self.custom.latency_of(custom), self.custom.unit_for(custom.mnemonic)
        if not (custom.access and custom.access.is_read):
            return own
        added = 0 if unit and unit.is_beside_access else own - 1
        return max(own, self.latency_of("load") + added)

    def lead_of(self, custom: Instruction) -> int:
        """By how much the base of an access, or else any state, comes before its other results."""
        if custom.access:
            return self._result_latency(custom) - self.custom.latency_of(custom)
        state_latency = self.custom.state_latency(custom)
        # Where results are written in order, one that misses the next cycle waits for that too.
        is_early = custom.writes_state and not (self.writes_back_in_order and state_latency > 1)
        return self.custom.latency_of(custom) - state_latency if is_early else 0

    def setting(self, key: str) -> Any:
        """The value of a dotted key, or None if the core file leaves it out."""
        value: Any = self
        for name in key_path(key):
            value = value.get(name) if isinstance(value, dict) else getattr(value, name, None)
        return value


def key_path(key: str) -> list[str]:
    return key.split(".", 2 if key.startswith("custom.latency.") else -1)  # a mnemonic has dots


@dataclass(frozen=True)
class Core:
    name: str
    settings: CoreSettings

    @cached_property
    def sha256(self) -> str:
        stated = self.settings.model_dump(exclude={"description"}, exclude_defaults=True)
        return digest([json.dumps(stated, sort_keys=True)])
