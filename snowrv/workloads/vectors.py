"""Reads files of known answers."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from runpy import run_path
from typing import Annotated, Any, Protocol

from pydantic import BaseModel, Field

from snowrv.errors import BadInputError, unknown_name
from snowrv.support import documents
from snowrv.support.documents import Format1
from snowrv.workloads.calls import Call, Placement
from snowrv.workloads.catalogue import algorithm_named, catalogue, find_workload, spelling


class _Document(BaseModel):
    format: Format1 = 1
    algorithm: str
    cases: Annotated[list[dict[str, Any]], Field(min_length=1)]


class KnownAnswer(Protocol):
    def calls(self, placement: Placement) -> list[Call]: ...


@dataclass(frozen=True)
class VectorFile:
    path: Path
    algorithm: str  # whose kernels run it
    cases: list[tuple[str, KnownAnswer]]  # with their names


def _reader(name: str) -> tuple[str, Callable[[dict[str, Any], str], KnownAnswer]]:
    """The algorithm that runs such a file, and what reads a case of it."""
    if name in catalogue().workloads:
        return name, find_workload(name).case
    algorithm, view = catalogue().views[name]
    return algorithm, run_path(str(view.file))[view.name]


def _form_named(name: str) -> str:
    """An algorithm's aliases take the view that one of them has, since their fields differ."""
    known, algorithm = catalogue(), algorithm_named(name)
    aliases = known.algorithms[algorithm].aliases if algorithm in known.algorithms else []
    if name in known.workloads:
        return name
    wanted = [*map(spelling, aliases)]
    wanted = wanted if spelling(name) in wanted else [spelling(name)]
    return next((view for view in known.views if spelling(view) in wanted), algorithm)


def load_vectors(path: Path) -> VectorFile:
    document = documents.load(_Document, path, "JSON")
    names, name = [*catalogue().workloads, *catalogue().views], _form_named(document.algorithm)
    if name not in names:
        raise BadInputError(f"{path}: {unknown_name('algorithm', document.algorithm, names)}")
    algorithm, read_case = _reader(name)
    cases: list[tuple[str, KnownAnswer]] = []
    for number, fields in enumerate(document.cases, start=1):
        label = str(fields.get("name", f"number {number}"))
        cases.append((label, read_case(fields, f"{path}: case {label}")))
    return VectorFile(path, algorithm, cases)
