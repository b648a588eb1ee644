"""One thing to measure."""

from dataclasses import dataclass, fields, replace
from random import Random
from typing import Any, Self

from snowrv.build.compilers import DEFAULT_COMPILER, find_compiler
from snowrv.errors import BadInputError
from snowrv.measure.axes import AXES
from snowrv.sim.registry import DEFAULT_SIMULATOR, simulator
from snowrv.spec.core import Core
from snowrv.workloads.catalogue import Kernel, selecting
from snowrv.workloads.dimensions import chosen_dimensions, dimensions_text
from snowrv.workloads.mixes import PacketMix, work_text
from snowrv.workloads.signature import MAX_BYTES, MAX_STREAMS, array_bytes

DEFAULT_BYTES = 1500


@dataclass(frozen=True, slots=True)
class Point:
    kernel: Kernel
    core: Core
    bytes: int = DEFAULT_BYTES  # in each stream
    streams: int = 1
    warm: bool = True
    in_place: bool = True
    compiler: str = DEFAULT_COMPILER
    sim: str = DEFAULT_SIMULATOR
    mix: PacketMix | None = None  # replaces `bytes`, and is repeated `streams` times
    size: str = ""  # of its arrays, as "m=4,n=8"
    select: str = ""  # extensions or instructions for the compiler to use, parted by commas

    def __post_init__(self) -> None:
        names = tuple(self.select.replace(",", " ").split())
        object.__setattr__(self, "select", ",".join(names))
        object.__setattr__(self, "kernel", selecting(self.kernel, names).on(self.core))
        simulator(self.sim).require_timing(self.core)
        find_compiler(self.compiler)
        is_plain = self.streams == 1 and self.warm and self.in_place
        if self.kernel.workload.is_program and not is_plain:
            raise BadInputError(
                "a whole program has no streams, and lays out and warms its own data"
            )
        self._check_arrays()
        most = MAX_STREAMS // len(self._pattern)
        if not 1 <= self.streams <= most:
            raise BadInputError(f"--streams must be from 1 to {most}, not {self.streams}")
        if not 0 <= sum(self._pattern) * self.streams <= MAX_BYTES:
            raise BadInputError(
                f"--bytes must be from 0 to {MAX_BYTES // self.streams}, not {sum(self._pattern)}: "
                f"the limit is {MAX_BYTES >> 20} MiB over all streams"
            )

    def _check_arrays(self) -> None:
        workload, dimensions = self.kernel.workload, self.dimensions
        object.__setattr__(self, "size", dimensions_text(dimensions))
        if workload.is_by_call and (self.mix or self.bytes != DEFAULT_BYTES):
            other = "use --size" if dimensions else "its sizes are fixed"
            raise BadInputError(f"{workload.name} has no message for --bytes to size; {other}")
        if workload.returned and (self.streams > 1 or self.mix):
            raise BadInputError(f"{workload.name} returns its result, and so has no batch")
        if (total := array_bytes(workload.signature, dimensions) * self.streams) > MAX_BYTES:
            raise BadInputError(
                f"{workload.name}'s arrays would have {total:,} bytes; the limit is "
                f"{MAX_BYTES >> 20} MiB over all streams"
            )

    @property
    def dimensions(self) -> dict[str, int]:
        workload = self.kernel.workload
        return chosen_dimensions(str(self.size), workload.usual_dimensions, workload.name)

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
        size = None if self.kernel.workload.is_by_call else self.bytes
        work = work_text(len(self.sizes), size, self.mix, self.size)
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
