"""Measured points in the cache. A point's key is the content of all that can change its record."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from importlib.metadata import version
from random import Random

from pydantic import ValidationError

from snowrv.build.cache import code_digest, remember_reads, store_text, stored_text, with_reads
from snowrv.build.kernels import build_kernel
from snowrv.build.program import Program
from snowrv.errors import SnowrvError
from snowrv.measure.point import Point
from snowrv.measure.record import Record
from snowrv.measure.timed_call import heading, job_for, time_job
from snowrv.sim.protocol import Installation
from snowrv.sim.registry import simulator
from snowrv.spec.datapaths import recorded_timings
from snowrv.spec.isa.model import Isa
from snowrv.support.digests import digest
from snowrv.synth.area import with_units_of
from snowrv.workloads.program_folder import from_shown, program_folder
from snowrv.workloads.workload import Workload

_MEASURING_LAYERS = ("measure", "sim", "build", "workloads", "spec", "support")


@dataclass(frozen=True)
class Machine:
    """What measures a point, apart from the instructions, which go with the point."""

    code: str
    installation: Installation


def measuring_code() -> str:
    return digest([version("snowrv"), code_digest(*_MEASURING_LAYERS), recorded_timings()])


def this_machine(sim: str, isa: Isa) -> Machine:
    return Machine(measuring_code(), simulator(sim).prepare(isa))


@lru_cache(maxsize=1024)
def program_digest(program: Program) -> str:
    """It takes in the descriptions of the custom instructions that it holds, and all semantics."""
    shapes = [(i.mnemonic, i.match, i.mask, i.signatures) for i in program.custom_instructions]
    semantics = [header.code for header in program.isa.headers.values() if shapes]
    built = [program.sha256, program.compiler, *program.flags, *program.extensions]
    return digest([*built, repr([shapes, program.selected]), *semantics])


def _remember_reads(workload: Workload) -> None:
    if workload.reference:
        remember_reads(digest([repr(workload)]), workload.reference.reads)


def workload_digest(workload: Workload) -> str:
    """Of its interface, and of every file that its reference has been seen to read."""
    with suppress(SnowrvError):  # each of its points will report that
        workload.sample(Random(0), 64)
    _remember_reads(workload)
    return with_reads(digest([repr(workload)]))


def point_key(point: Point, program: Program, machine: Machine, workload: str) -> str:
    custom = with_units_of(program, point.core).settings.custom
    latencies = [
        (custom.latency_of(each), (unit := custom.unit_for(each.mnemonic)) and unit.timing)
        for each in program.custom_instructions
    ]
    limit = point.kernel.implementation.instructions_per_byte
    work = json.dumps([heading(point), latencies, limit], default=repr)
    return digest([work, point.core.sha256, program_digest(program), repr(machine), workload])


def _with_files(key: str, states: Mapping[str, str]) -> str:
    return digest([key, json.dumps(states, sort_keys=True)]) if states else key


def current_key(key: str, workload: Workload) -> str:
    """A point's key, with today's state of each path that its program looked up last time."""
    if not workload.invocation:
        return key
    folder, names = program_folder(workload.invocation.folder), stored_text("paths", key) or "[]"
    states = {name: folder.look_up(from_shown(name)).state for name in json.loads(names)}
    return _with_files(key, states)


def stored(key: str) -> Record | None:
    """A damaged entry counts as none, and so is measured again."""
    try:
        return Record.model_validate_json(stored_text("points", key))
    except ValidationError:
        return None


def store(key: str, record: Record, workload: Workload) -> str:
    """Returns the key under which it is kept, which takes in what a program has read.

    If a reference has read more than the key covers, the next key will be another.
    """
    _remember_reads(workload)
    if record.files_read is not None:
        store_text("paths", key, json.dumps([*record.files_read]))
    store_text(
        "points", kept := _with_files(key, record.files_read or {}), record.model_dump_json()
    )
    return kept


def remembered(point: Point) -> Record:
    """Of a point with one kernel, which is measured only if the cache lacks it."""
    program, workload = build_kernel(point.kernel, point.compiler), point.kernel.workload
    key = point_key(point, program, this_machine(point.sim, program.isa), workload_digest(workload))
    if not (record := stored(current_key(key, workload))):
        store(key, record := time_job(job_for(point, program)), workload)
    return record
