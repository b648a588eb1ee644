"""Reads files of known answers."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, Field

from snowrv import documents
from snowrv.algorithms import CASE_TYPES
from snowrv.algorithms.base import Case
from snowrv.documents import Format1
from snowrv.errors import BadInputError, unknown_name
from snowrv.kernels import stream_types


class _Document(BaseModel):
    format: Format1 = 1
    algorithm: str
    cases: Annotated[list[dict[str, Any]], Field(min_length=1)]


@dataclass(frozen=True)
class VectorFile:
    path: Path
    algorithm: str  # whose kernels run it
    cases: list[tuple[str, Case]]  # with their names


def load_vectors(path: Path) -> VectorFile:
    document = documents.load(_Document, path, "JSON")
    kinds = CASE_TYPES | stream_types()
    by_name = {name.lower(): kind for name, kind in kinds.items()}
    kind = by_name.get(document.algorithm.strip().lower())
    if kind is None:
        raise BadInputError(f"{path}: {unknown_name('algorithm', document.algorithm, kinds)}")
    cases: list[tuple[str, Case]] = []
    for number, fields in enumerate(document.cases, start=1):
        name = str(fields.get("name", f"number {number}"))
        cases.append((name, documents.validate(kind, fields, f"{path}: case {name}")))
    return VectorFile(path, kind.algorithm, cases)
