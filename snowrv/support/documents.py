"""Reads TOML, YAML and JSON files into checked records, with errors that name the place."""

import json
import tomllib
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from copy import deepcopy
from functools import reduce
from itertools import islice
from operator import getitem
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)
from pydantic_core import ErrorDetails
from ruamel.yaml.constructor import DuplicateKeyError
from ruamel.yaml.error import YAMLError

from snowrv.errors import BadInputError, unknown_name
from snowrv.support.locations import place
from snowrv.support.yaml import AmbiguousNumber, parse_yaml

MAX_FILE_MIB = 64
_MOST_PROBLEMS = 30  # that are reported of one file

M = TypeVar("M", bound=BaseModel)
T = TypeVar("T")


class _UnknownKeyError(ValueError):
    def __init__(self, key: str, valid: Collection[str]) -> None:
        super().__init__(unknown_name("key", key, valid))
        self.key = key


class Section(BaseModel):
    """A table of settings in which every key must be known."""

    model_config = ConfigDict(frozen=True, strict=True, extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, data: Any) -> Any:
        for key in data if isinstance(data, dict) else ():
            if key not in cls.model_fields:
                raise _UnknownKeyError(str(key), cls.model_fields)
        return data


def between(low: float, high: float, *, power_of_two: bool = False) -> AfterValidator:
    def check(value: Any) -> Any:
        if not low <= value <= high or (power_of_two and value.bit_count() != 1):
            kind = "a power of two " if power_of_two else ""
            raise ValueError(f"must be {kind}from {low} to {high}, not {value}")
        return value

    return AfterValidator(check)


def one_of(*choices: float) -> AfterValidator:
    def check(value: float) -> float:
        if value not in choices:
            raise ValueError(f"must be one of {', '.join(map(str, choices))}, not {value}")
        return value

    return AfterValidator(check)


def _listed(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


# A list, of which a single member may stand alone.
Several = Annotated[list[T], BeforeValidator(_listed)]
Values = Annotated[Several[T], Field(min_length=1)]


def _known_format(version: int) -> int:
    if version != 1:
        raise ValueError(f"this snowrv reads format 1, not {version}; a newer snowrv may read it")
    return version


Format1 = Annotated[int, AfterValidator(_known_format)]


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    seen: dict[str, Any] = {}
    for key, value in pairs:
        if seen.setdefault(key, value) != value:
            raise ValueError(f"one object gives '{key}' twice, with different values")
    return seen


def _json(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        before = text[: error.pos].rstrip()
        if before.endswith(",") and text[error.pos : error.pos + 1] in ("]", "}"):
            line = 1 + before.count("\n")
            raise ValueError(f"line {line} has a trailing comma; remove it") from error
        raise


_PARSERS: dict[str, Callable[[str], Any]] = {
    "text": str,
    "TOML": tomllib.loads,
    "YAML": parse_yaml,
    "JSON": _json,
}


def _parse(text: str, syntax: str) -> Any:
    """A no-break space cannot be seen, so it is named when nothing else is wrong."""
    try:
        return _PARSERS[syntax](text)
    except (ValueError, YAMLError) as error:
        if "\N{NO-BREAK SPACE}" not in text:
            raise
        _PARSERS[syntax](text.replace("\N{NO-BREAK SPACE}", " "))
        raise ValueError(
            "it has no-break spaces, as text copied from a web page does; make them plain spaces"
        ) from error


@contextmanager
def _reading(path: object, syntax: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInputError(f"{path}: {error.strerror}; check the path") from error
    except UnicodeDecodeError as error:
        raise BadInputError(f"{path}: not UTF-8 text; save it as UTF-8") from error
    except DuplicateKeyError as error:
        key, line = error.problem.partition(" with value")[0], error.problem_mark.line + 1
        raise BadInputError(f"{path}:{line}: {key}; give each key once") from error
    except (ValueError, RecursionError, YAMLError) as error:
        raise BadInputError(f"{path}: not valid {syntax}: {error}") from error


def read(path: Path, syntax: str) -> Any:
    with _reading(path, syntax), path.open(encoding="utf-8-sig") as file:
        text = file.read((MAX_FILE_MIB << 20) + 1)
        if len(text) > MAX_FILE_MIB << 20:
            raise BadInputError(f"{path}: larger than the limit of {MAX_FILE_MIB} MiB; split it")
        return _parse(text, syntax)


def read_json_lines(path: Path) -> Iterator[tuple[str, Any]]:
    """Each line's place and value. The file may be of any size."""
    with _reading(path, "JSON"), path.open(encoding="utf-8-sig") as file:
        for number, line in enumerate(file, start=1):
            if line.strip():
                with _reading(f"{path}:{number}", "JSON"):
                    value = _parse(line, "JSON")
                yield f"{path}:{number}", value


def _described(error: ErrorDetails, origin: str | Path) -> str:
    keys, cause = error["loc"], error.get("ctx", {}).get("error")
    if isinstance(origin, Path):
        origin = place(origin, *keys, *[cause.key] if isinstance(cause, _UnknownKeyError) else [])
    if error["type"] == "missing":
        problem = "is missing; add it"
    elif error["type"] == "value_error":
        problem = str(cause)
    elif isinstance(number := error["input"], AmbiguousNumber):
        problem = f"{number} could be binary, octal or decimal; start it with 0b, or drop the zeros"
    else:
        wanted = "a table of keys" if error["type"] == "model_type" else None
        message = f"must be {wanted}" if wanted else error["msg"].replace("Input should", "must")
        problem = f"{message}, not {error['input']!r:.60}"
    return ": ".join(filter(None, [origin, ".".join(map(str, keys)), problem]))


def _every_error(model: type[BaseModel], data: Any) -> Iterator[ErrorDetails]:
    """An unknown key hides the other mistakes in its table, so it is taken out for another try."""
    try:
        model.model_validate(data)
    except ValidationError as failure:
        for error in failure.errors():
            if isinstance(cause := error.get("ctx", {}).get("error"), _UnknownKeyError):
                yield error
                table = reduce(getitem, error["loc"], data)
                del table[next(key for key in table if str(key) == cause.key)]
                yield from _every_error(model, data)
                return
        yield from failure.errors()


def validate(model: type[M], data: Any, origin: str | Path, every_problem: bool = False) -> M:
    """A mistake in a file is given with its line."""
    try:
        return model.model_validate(data)
    except ValidationError as failure:
        errors = _every_error(model, deepcopy(data)) if every_problem else failure.errors()[:1]
        lines = (_described(error, origin) for error in islice(errors, _MOST_PROBLEMS))
        raise BadInputError("\n".join(lines)) from failure


def load(model: type[M], path: Path, syntax: str, every_problem: bool = False) -> M:
    return validate(model, read(path, syntax), path, every_problem)
