"""The calls that measure a point: any that warm the caches, and then the timed one."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from random import Random

from snowrv.measure.point import Point
from snowrv.support import workspace
from snowrv.workloads.calls import Buffer, Call, Placement, StructArray, Value
from snowrv.workloads.program_folder import program_folder
from snowrv.workloads.signature import MAX_STREAMS
from snowrv.workloads.workload import Case, Workload

_SMALL_BYTES = 1 << 16


def _for_two_calls(earlier: Case, keys: dict[str, bytes], placement: Placement) -> list[Value]:
    """Arguments that serve for both, once the first one's keys are changed to `keys`.

    In place, the second call's input is the first one's output.
    """
    later = earlier.changed(**keys, **earlier.overwritten_inputs(placement)).arguments(placement)
    buffers: dict[Value, Buffer] = {
        after: replace(after, content=before.content)
        for before, after in zip(earlier.arguments(placement), later, strict=True)
        if isinstance(before, Buffer) and isinstance(after, Buffer)
    }
    return [buffers.get(argument, argument) for argument in later]


def _change_keys(keys: dict[Buffer, bytes]) -> Call:
    """They are equally long. A call for each of many would evict the packets that were warmed."""
    rows = StructArray([[buffer] for buffer in keys])
    packed = Buffer("next keys", b"".join(keys.values()))
    size = len(packed) // len(keys)
    return Call("harness_scatter", [rows, len(keys), packed, size], overwrites=frozenset(keys))


def _calls(
    workload: Workload, sizes: Sequence[int], warm: bool, in_place: bool, seed: int
) -> list[Call]:
    streams = [
        workload.sample(Random(index + seed * MAX_STREAMS), size)
        for index, size in enumerate(sizes)
    ]
    keys, placement = Random(f"the timed call {seed}"), Placement(in_place)

    def call(rows: Sequence[list[Value]]) -> Call:
        alone = Call(workload.function, rows[0], workload.repeats)
        return alone if len(rows) == 1 else workload.batch_call(rows)

    if not warm:
        return [replace(call([stream.arguments(placement) for stream in streams]), profiled=True)]
    key_sizes = {each.name: each.size for each in workload.signature if each.is_key and each.size}
    fresh = [{name: keys.randbytes(size) for name, size in key_sizes.items()} for _ in streams]
    rows = [_for_two_calls(*pair, placement) for pair in zip(streams, fresh, strict=True)]
    rekey = []
    for name in key_sizes:
        changes = {
            buffer: own[name]
            for row, own in zip(rows, fresh, strict=True)
            for buffer in row
            if isinstance(buffer, Buffer) and buffer.label == name
        }
        rekey.append(_change_keys(changes))
    whole = call(rows)
    return [whole, *rekey, replace(whole, profiled=True)]


def calls_on(case: Case, warm: bool) -> list[Call]:
    """For a given case. They work out of place, so that a warm-up call leaves it as it was."""
    workload, placement = case.workload, Placement(in_place=False)
    timed = Call(workload.function, case.arguments(placement), profiled=True)
    return [replace(timed, profiled=False), timed] if warm else [timed]


@workspace.read_once
def _kept_calls() -> tuple[Callable[..., list[Call]], Callable[..., list[Call]]]:
    """The host reference is slow, so many small calls are kept, and the last large one."""
    return lru_cache(maxsize=64)(_calls), lru_cache(maxsize=1)(_calls)


def plan_calls(point: Point, seed: int = 0) -> list[Call]:
    """The last call is the timed one. `seed` chooses its keys and data."""
    workload = point.kernel.workload
    if invocation := workload.invocation:
        folder = program_folder(invocation.folder)
        return [Call(workload.function, [], profiled=True, invocation=invocation, folder=folder)]
    small, large = _kept_calls()
    plan = small if sum(point.sizes) <= _SMALL_BYTES else large
    return list(plan(workload, point.sizes, point.warm, point.in_place, seed))
