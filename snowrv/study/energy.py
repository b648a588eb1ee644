"""The energy of a design's added units, on the operands that a kernel really gives them."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from snowrv.build.cache import code_digest, store_text, stored_text
from snowrv.measure.point import Point
from snowrv.measure.record import Record
from snowrv.measure.timed_call import run_checked
from snowrv.measure.warm_up import plan_calls
from snowrv.sim.decoding import Pattern, decode_table
from snowrv.sim.outcome import Sample
from snowrv.spec.datapaths import recorded_cores
from snowrv.spec.isa.fields import FIELDS
from snowrv.support.digests import digest
from snowrv.synth.area import Added
from snowrv.synth.energy import idle_pj_per_cycle, pj_per_operation
from snowrv.synth.gates import Operation
from snowrv.synth.library import read_library
from snowrv.synth.operations import custom_operations, ratified_operation
from snowrv.synth.pipelining import pipeline
from snowrv.synth.units import STEP, Unit, all_units

_MOST_OPERATIONS = 8192  # that are simulated on one unit
_SLOTS = [FIELDS[name].low for name in ("vd", "vs2", "vs1")]  # as a sample has them

Executions = Sequence[tuple[Pattern, Sample]]


def _executions(point: Point, mnemonics: set[str]) -> Executions:
    *warming, timed = plan_calls(point)
    calls = [*warming, replace(timed, sampled=mnemonics)]
    outcome = run_checked(point.kernel, point.core, calls, point.compiler)
    patterns = decode_table(outcome.program.isa, outcome.program.xlen)
    return [(patterns[sample.pattern], sample) for sample in outcome.report.calls[-1].samples]


def _groups(pattern: Pattern, sample: Sample, size: int) -> Iterator[dict[int, int]]:
    """For each element group of `size` bytes, each source's value by its field."""
    starts = range(0, sample.elements * sample.element_bytes, size) if sample.element_bytes else [0]
    for start in starts:
        values = {}
        for source in pattern.operands.sources:
            slot, first = _SLOTS.index(source.low), 0 if source.span == "first" else start
            group = int.from_bytes(bytes(sample.vectors[slot][first : first + size]), "little")
            values[source.low] = sample.scalars[slot] if source.span == "scalar" else group
        yield values


def _of_sample(
    unit: Unit, ports: list[str], pattern: Pattern, sample: Sample
) -> Iterator[Operation]:
    for custom in unit.instructions:
        if custom.mnemonic == pattern.mnemonic:
            return custom_operations(unit, custom, sample.element_bytes, sample.sources)
    return (
        ratified_operation(unit, ports, pattern.mnemonic, sample.word, values, sample.element_bytes)
        for values in _groups(pattern, sample, unit.inputs[0] // 8)
    )


def _operations(unit: Unit, copies: int, ports: list[str], own: Executions) -> list[Operation]:
    """One copy's after another's. Scalar instructions have a copy to themselves."""
    by_copy: dict[int | None, list[Operation]] = defaultdict(list)
    across = max(1, copies - any(not pattern.operands.is_vector for pattern, _ in own))
    for pattern, sample in own:
        for index, operation in enumerate(_of_sample(unit, ports, pattern, sample)):
            by_copy[index % across if pattern.operands.is_vector else None].append(operation)
    return [each for sequence in by_copy.values() for each in sequence]


def _picojoules(point: Point, record: Record, added: Added) -> float:
    library, units = read_library(), all_units()
    host = point.core.settings.custom.host
    step_ns = pipeline(units[STEP], library).figures["clock_ns"]
    clock_ns = recorded_cores()[host].clock_ns if host else step_ns
    executions, total = _executions(point, {name for unit, _ in added for name in unit.serves}), 0.0
    for cost, copies in (pair for pair in added if pair[0].serves):
        unit = units[cost.name]
        netlist = pipeline(unit, library, host if host in cost.in_cores else None).netlist()
        total += copies * record.cycles * idle_pj_per_cycle(netlist, library, clock_ns)
        own = [
            (pattern, sample) for pattern, sample in executions if pattern.mnemonic in unit.serves
        ]
        if operations := _operations(unit, copies, list(netlist.inputs), own):
            # A long loop's later iterations are not sampled, and are taken to be like the others.
            share = len(own) / sum(record.mnemonics.get(name, 0) for name in unit.serves)
            each = pj_per_operation(unit, netlist, library, operations[:_MOST_OPERATIONS])
            total += each * len(operations) / share
    return total


@cache
def _method() -> str:
    return digest([code_digest("synth", "study"), read_library().sha256])


def pj_per_byte(point: Point, record: Record, added: Added) -> float | None:
    """Nothing if the work has no bytes."""
    if not (size := sum(point.sizes)) or not added:
        return 0 if size else None
    key = digest([_method(), record.model_dump_json(), repr(added)])
    if not (text := stored_text("energy", key).decode()):
        ran = next(each for each in point.each if each.kernel.name == record.kernel)
        store_text("energy", key, text := json.dumps(_picojoules(ran, record, added) / size))
    return float(text)
