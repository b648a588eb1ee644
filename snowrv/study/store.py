"""The cache of measured points. A point's key is the content of all that can change its record."""

import json
from dataclasses import dataclass
from functools import lru_cache
from importlib.metadata import version
from pathlib import Path

from pydantic import ValidationError

from snowrv import paths
from snowrv.files import write_whole
from snowrv.gem5.find import find_gem5
from snowrv.isa import Isa
from snowrv.isa.semantics import semantics_behind
from snowrv.kernels import stream_types
from snowrv.measure import heading
from snowrv.point import Point
from snowrv.record import Record
from snowrv.toolchain.cache import digest
from snowrv.toolchain.program import Program
from snowrv.toolchain.spike import find_spike, simulator_sources

_MEASURING_CODE = (
    "measure.py",
    "point.py",
    "record.py",
    "sim/*.py",
    "algorithms/*.py",
    "reference/*.py",
)


@dataclass(frozen=True)
class Machine:
    """What measures a point, apart from the instructions, which go with the point."""

    code: str
    tools: str


def code_digest(sim: str) -> str:
    files = [it for pattern in _MEASURING_CODE for it in sorted(paths.PACKAGE.glob(pattern))]
    if sim != "spike":
        glue = [*sorted(paths.PACKAGE.glob("gem5/*")), *sorted(paths.GEM5_MODEL.rglob("*"))]
        files += [it for it in glue if it.suffix in (".py", ".cpp", ".hpp")]
    return digest([version("snowrv"), *files, *simulator_sources()])


def this_machine(sim: str, isa: Isa) -> Machine:
    gem5 = [f"gem5 {find_gem5(isa).version}"] if sim != "spike" else []
    return Machine(code_digest(sim), ", ".join([f"Spike {find_spike().version}", *gem5]))


@lru_cache(maxsize=1024)
def _program_digest(program: Program) -> str:
    """Of the custom instructions, it takes in only those that the program holds."""
    used = program.custom_instructions
    shapes = [
        (it.mnemonic, it.match, it.mask, it.spec.elements, it.sources, it.immediates) for it in used
    ]
    built = [program.sha256, program.compiler, *program.flags, *program.extensions]
    return digest([*built, repr(shapes), semantics_behind(program.isa, used)])


def point_key(point: Point, program: Program, machine: Machine) -> str:
    latencies = [point.core.settings.custom.latency_of(it) for it in program.custom_instructions]
    kind = stream_types().get(point.kernel.algorithm)
    reference = kind.described_by() if kind else []
    work = json.dumps([heading(point), latencies], default=repr)
    return digest([work, point.core.sha256, _program_digest(program), repr(machine), *reference])


def _path(key: str) -> Path:
    return paths.cache_root() / "points" / key[:2] / f"{key[2:32]}.json"


def stored(key: str) -> Record | None:
    """A damaged entry counts as none, and so is measured again."""
    try:
        return Record.model_validate_json(_path(key).read_bytes())
    except (FileNotFoundError, ValidationError):
        return None


def store(key: str, record: Record) -> None:
    _path(key).parent.mkdir(parents=True, exist_ok=True)
    write_whole(_path(key), record.model_dump_json())
