"""One thing to measure."""

from dataclasses import dataclass, fields, replace
from random import Random
from typing import Any, Self

from snowrv.build.compilers import DEFAULT_COMPILER, find_compiler
from snowrv.errors import BadInputError
from snowrv.measure.axes import AXES
from snowrv.sim.registry import DEFAULT_SIMULATOR, simulator
from snowrv.spec.core import Core
from snowrv.workloads.catalogue import Kernel
from snowrv.workloads.mixes import PacketMix, work_text
from snowrv.workloads.signature import MAX_BYTES, MAX_STREAMS


@dataclass(frozen=True, slots=True)
class Point:
    kernel: Kernel
    core: Core
    bytes: int = 1500  # in each stream
    streams: int = 1
    warm: bool = True
    in_place: bool = True
    compiler: str = DEFAULT_COMPILER
    sim: str = DEFAULT_SIMULATOR
    mix: PacketMix | None = None  # replaces `bytes`, and is repeated `streams` times

    def __post_init__(self) -> None:
        object.__setattr__(self, "kernel", self.kernel.on(self.core))
        simulator(self.sim).require_timing(self.core)
        find_compiler(self.compiler)
        is_plain = self.streams == 1 and self.warm and self.in_place
        if self.kernel.workload.is_program and not is_plain:
            raise BadInputError(
                "a whole program has no streams, and lays out and warms its own data"
            )
        most = MAX_STREAMS // len(self._pattern)
        if not 1 <= self.streams <= most:
            raise BadInputError(f"--streams must be from 1 to {most}, not {self.streams}")
        if not 0 <= sum(self._pattern) * self.streams <= MAX_BYTES:
            raise BadInputError(
                f"--bytes must be from 0 to {MAX_BYTES // self.streams}, not {sum(self._pattern)}: "
                f"the limit is {MAX_BYTES >> 20} MiB over all streams"
            )

    @property
    def each(self) -> list[Self]:
        """One for each kernel that its implementation has."""
        return [replace(self, kernel=kernel) for kernel in self.kernel.each]

    @property
    def names(self) -> dict[str, Any]:
        """Its value on each axis that it has."""
        own = {each.name: getattr(self, each.name) for each in fields(self) if each.name in AXES}
        kernel = self.kernel
        return own | {"algorithm": kernel.algorithm, "impl": kernel.impl, "core": self.core.name}

    @property
    def identity(self) -> tuple[object, ...]:
        """Equal for two points that would give the same record."""
        return self.kernel, self.core.sha256, self.mix, *self.names.values()

    @property
    def title(self) -> str:
        name = f"{self.kernel} on {self.core.name}"
        work = work_text(len(self.sizes), self.bytes, self.mix)
        return name if self.kernel.workload.is_program else f"{name}, {work}"

    @property
    def _pattern(self) -> tuple[int, ...]:
        if not self.kernel.workload.has_message:
            return (0,)
        return self.mix.sizes if self.mix else (self.bytes,)

    @property
    def sizes(self) -> tuple[int, ...]:
        """Of each stream. A mix comes in a fixed, shuffled order."""
        sizes = self._pattern * self.streams
        return tuple(Random(0).sample(sizes, len(sizes))) if self.mix else sizes
