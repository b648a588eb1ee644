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
from snowrv.workloads.catalogue import catalogue, find_workload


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


def load_vectors(path: Path) -> VectorFile:
    document = documents.load(_Document, path, "JSON")
    names, named = [*catalogue().workloads, *catalogue().views], document.algorithm.strip()
    by_spelling = {name.lower(): name for name in names} | {name: name for name in names}
    if not (name := by_spelling.get(named) or by_spelling.get(named.lower())):
        raise BadInputError(f"{path}: {unknown_name('algorithm', document.algorithm, names)}")
    algorithm, read_case = _reader(name)
    cases: list[tuple[str, KnownAnswer]] = []
    for number, fields in enumerate(document.cases, start=1):
        label = str(fields.get("name", f"number {number}"))
        cases.append((label, read_case(fields, f"{path}: case {label}")))
    return VectorFile(path, algorithm, cases)
