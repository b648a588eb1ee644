"""One thing to measure, and the calls that measure it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random

from snowrv.algorithms.base import MAX_BYTES, MAX_STREAMS, Placement, Stream, batch_call
from snowrv.core import Core
from snowrv.errors import BadInputError
from snowrv.kernels import MICRO, Kernel, stream_types
from snowrv.record import PacketMix
from snowrv.sim.choose import require_timing
from snowrv.sim.job import Buffer, Call, Value
from snowrv.toolchain.program import split_compiler

MICRO_TURNS, MICRO_BUFFER_BYTES = 256, 65536
IMIX = PacketMix(name="imix", sizes=(40,) * 7 + (576,) * 4 + (1500,))

_KEPT_BYTES = 1 << 16  # calls up to this size are kept, since the host reference is slow


@dataclass(frozen=True, slots=True)
class Point:
    kernel: Kernel
    core: Core
    bytes: int = 1500  # in each stream
    streams: int = 1
    warm: bool = True
    in_place: bool = True
    compiler: str = "clang"
    sim: str = "spike"
    mix: PacketMix | None = None  # replaces `bytes`, and is repeated `streams` times

    def __post_init__(self) -> None:
        require_timing(self.sim, self.core)
        split_compiler(self.compiler)
        most = MAX_STREAMS // len(self._pattern)
        if not 1 <= self.streams <= most:
            raise BadInputError(f"--streams must be from 1 to {most}, not {self.streams}")
        if not 0 <= sum(self._pattern) * self.streams <= MAX_BYTES:
            raise BadInputError(
                f"--bytes must be from 0 to {MAX_BYTES // self.streams}, not {sum(self._pattern)}: "
                f"the limit is {MAX_BYTES >> 20} MiB over all streams"
            )

    @property
    def title(self) -> str:
        streams = f"{self.streams} streams of " * (self.streams > 1)
        return f"{self.kernel} on {self.core.name}, {streams}{self.bytes:,} bytes"

    @property
    def _pattern(self) -> tuple[int, ...]:
        return (
            self.mix.sizes if self.mix else (0 if self.kernel.algorithm == MICRO else self.bytes,)
        )

    @property
    def sizes(self) -> tuple[int, ...]:
        """Of each stream. A mix comes in a fixed, shuffled order."""
        sizes = self._pattern * self.streams
        return tuple(Random(0).sample(sizes, len(sizes))) if self.mix else sizes


def _rekeyed_between_calls(
    earlier: Stream, key: bytes, placement: Placement
) -> tuple[list[Value], Call]:
    """Arguments that serve for two calls, and the call between them that changes the key.

    In place, the second call's input is the first one's output.
    """
    later = earlier.changed(key=key, input=earlier.next_input(placement))
    arguments = later.arguments(placement)
    buffers: dict[Value, Buffer] = {
        after: replace(
            after, content=before.content, writable=after.writable or after.label == "key"
        )
        for before, after in zip(earlier.arguments(placement), arguments, strict=True)
        if isinstance(before, Buffer) and isinstance(after, Buffer)
    }
    key_buffer = next(buffer for buffer in buffers.values() if buffer.label == "key")
    rekey = Call("memcpy", [key_buffer, Buffer("next key", key), len(key)])
    return [buffers.get(argument, argument) for argument in arguments], rekey


def _calls(
    kind: type[Stream], sizes: Sequence[int], warm: bool, in_place: bool, seed: int
) -> list[Call]:
    # A stream's keys are the same at every size, since some kernels' times depend on them.
    streams = [
        kind.sample(Random(index + seed * MAX_STREAMS), size) for index, size in enumerate(sizes)
    ]
    keys, placement = Random(f"the timed call{seed or ''}"), Placement(in_place)

    def call(rows: Sequence[list[Value]]) -> Call:
        return Call(kind.function, rows[0]) if len(rows) == 1 else batch_call(kind, rows)

    if not warm:
        return [replace(call([it.arguments(placement) for it in streams]), profiled=True)]
    plans = [_rekeyed_between_calls(it, keys.randbytes(len(it.key)), placement) for it in streams]
    whole = call([arguments for arguments, _ in plans])
    return [whole, *(rekey for _, rekey in plans), replace(whole, profiled=True)]


_kept_calls = lru_cache(maxsize=64)(_calls)


def plan_calls(point: Point, seed: int = 0) -> list[Call]:
    """The last call is the timed one. `seed` chooses its keys and data."""
    if point.kernel.algorithm == MICRO:
        buffer = Buffer("buffer", bytes(MICRO_BUFFER_BYTES), True, bytes(64))
        loop = Call(point.kernel.impl, [buffer, MICRO_TURNS], returns=MICRO_TURNS)
        return [*[loop] * point.warm, replace(loop, profiled=True)]
    plan = _kept_calls if sum(point.sizes) <= _KEPT_BYTES else _calls
    kind = stream_types()[point.kernel.algorithm]
    return list(plan(kind, point.sizes, point.warm, point.in_place, seed))
