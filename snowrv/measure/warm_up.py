"""The calls that measure a point: any that warm the caches, and then the timed one."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from random import Random

from snowrv.measure.point import Point
from snowrv.support import workspace
from snowrv.workloads.calls import Buffer, Call, Placement, StructArray, Value
from snowrv.workloads.program_folder import program_folder
from snowrv.workloads.signature import MAX_STREAMS, array_bytes, count_of
from snowrv.workloads.workload import Case, Workload

_SMALL_BYTES = 1 << 16


def _fresh_inputs(case: Case, random: Random) -> dict[str, bytes]:
    """For the timed call: other keys, and new numbers in each array that a call overwrites."""
    fresh = {}
    for each in case.workload.signature:
        if each.elements and each.kind == "inout":
            fresh[each.name] = each.elements.draw(random, count_of(each.shape, case.values))
        elif each.is_key and each.size:
            fresh[each.name] = random.randbytes(each.size)
    return fresh


def _for_two_calls(earlier: Case, later: Case, placement: Placement) -> list[Value]:
    """Arguments that serve for both, once the fresh inputs are put in."""
    arguments = later.arguments(placement)
    buffers: dict[Value, Buffer] = {
        after: replace(after, content=before.content)
        for before, after in zip(earlier.arguments(placement), arguments, strict=True)
        if isinstance(before, Buffer) and isinstance(after, Buffer)
    }
    return [buffers.get(argument, argument) for argument in arguments]


def _refill(name: str, rows: Sequence[Sequence[Value]], contents: Sequence[bytes]) -> Call:
    """They are equally long. A call for each of many would evict the packets that were warmed."""
    buffers = [
        each for row in rows for each in row if isinstance(each, Buffer) and each.label == name
    ]
    packed, table = Buffer("next inputs", b"".join(contents)), StructArray([[b] for b in buffers])
    arguments: list[Value | StructArray] = [table, len(buffers), packed, len(contents[0])]
    return Call("harness_scatter", arguments, overwrites=frozenset(buffers))


def _calls(
    workload: Workload,
    sizes: Sequence[int],
    dimensions: Sequence[tuple[str, int]],
    warm: bool,
    in_place: bool,
    seed: int,
) -> list[Call]:
    streams = [
        workload.sample(Random(index + seed * MAX_STREAMS), size, **dict(dimensions))
        for index, size in enumerate(sizes)
    ]
    random, placement = Random(f"the timed call {seed}"), Placement(in_place)

    def call(rows: Sequence[list[Value]]) -> Call:
        alone = Call(workload.function, rows[0], workload.repeats)
        return alone if len(rows) == 1 else workload.batch_call(rows)

    if not warm:
        whole = call([stream.arguments(placement) for stream in streams])
        return [replace(whole, profiled=True, result=streams[0].result)]
    fresh = [_fresh_inputs(stream, random) for stream in streams]
    later = [  # in place, the second call's input is the first one's output
        stream.changed(**own, **stream.overwritten_inputs(placement))
        for stream, own in zip(streams, fresh, strict=True)
    ]
    rows = [_for_two_calls(*pair, placement) for pair in zip(streams, later, strict=True)]
    refills = [_refill(name, rows, [own[name] for own in fresh]) for name in fresh[0]]
    whole = call(rows)
    return [whole, *refills, replace(whole, profiled=True, result=later[0].result)]


def calls_on(case: Case, warm: bool) -> list[Call]:
    """For a given case. They work out of place, or refill what a warm-up call has overwritten."""
    workload, arguments = case.workload, case.arguments(Placement(in_place=False))
    timed = Call(workload.function, arguments, result=case.result, profiled=True)
    refills = [
        _refill(each.name, [arguments], [case[each.name]]) for each in workload.of_kind("inout")
    ]
    return [replace(timed, profiled=False), *refills, timed] if warm else [timed]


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
    size = sum(point.sizes) + point.streams * array_bytes(workload.signature, point.dimensions)
    plan, dimensions = small if size <= _SMALL_BYTES else large, (*point.dimensions.items(),)
    return list(plan(workload, point.sizes, dimensions, point.warm, point.in_place, seed))
