"""The calls that measure a point: any that warm the caches, and then the timed one."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from random import Random

from snowrv.measure.point import Point
from snowrv.support import workspace
from snowrv.workloads.calls import Buffer, Call, Placement, Value
from snowrv.workloads.signature import KEY, MAX_STREAMS
from snowrv.workloads.workload import Case, Workload

_KEPT_BYTES = 1 << 16  # calls up to this size are kept, since the host reference is slow


def _for_two_calls(
    earlier: Case, keys: Random, placement: Placement
) -> tuple[list[Value], list[Call]]:
    """Arguments that serve for both, and the call between them that changes any key.

    In place, the second call's input is the first one's output.
    """
    key = (
        {KEY: keys.randbytes(len(old))} if isinstance(old := earlier.values.get(KEY), bytes) else {}
    )
    arguments = earlier.changed(**key, **earlier.overwritten_inputs(placement)).arguments(placement)
    buffers: dict[Value, Buffer] = {
        after: replace(after, content=before.content)
        for before, after in zip(earlier.arguments(placement), arguments, strict=True)
        if isinstance(before, Buffer) and isinstance(after, Buffer)
    }
    rekey = [
        Call("memcpy", [buffer, Buffer("next key", key[KEY]), len(buffer)], overwrites=buffer)
        for buffer in buffers.values()
        if buffer.label == KEY
    ]
    return [buffers.get(argument, argument) for argument in arguments], rekey


def _calls(
    workload: Workload, sizes: Sequence[int], warm: bool, in_place: bool, seed: int
) -> list[Call]:
    # A stream's keys are the same at every size, since some kernels' times depend on them.
    streams = [
        workload.sample(Random(index + seed * MAX_STREAMS), size)
        for index, size in enumerate(sizes)
    ]
    keys, placement = Random(f"the timed call{seed or ''}"), Placement(in_place)

    def call(rows: Sequence[list[Value]]) -> Call:
        alone = Call(workload.function, rows[0], workload.repeats)
        return alone if len(rows) == 1 else workload.batch_call(rows)

    if not warm:
        return [replace(call([stream.arguments(placement) for stream in streams]), profiled=True)]
    plans = [_for_two_calls(stream, keys, placement) for stream in streams]
    whole = call([arguments for arguments, _ in plans])
    return [whole, *(call for _, rekey in plans for call in rekey), replace(whole, profiled=True)]


@workspace.read_once
def _kept_calls() -> Callable[..., list[Call]]:
    return lru_cache(maxsize=64)(_calls)


def plan_calls(point: Point, seed: int = 0) -> list[Call]:
    """The last call is the timed one. `seed` chooses its keys and data."""
    if (workload := point.kernel.workload).is_program:
        return [Call(workload.function, [], profiled=True, limit=workload.program_limit)]
    plan = _kept_calls() if sum(point.sizes) <= _KEPT_BYTES else _calls
    return list(plan(workload, point.sizes, point.warm, point.in_place, seed))
