"""Finds the line on which a TOML or YAML file gives a key."""

import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from ruamel.yaml.nodes import MappingNode, SequenceNode

from snowrv.errors import BadInputError
from snowrv.support.yaml import yaml_reader

_MAX_TOML_LINES = 500  # each line takes a parse


def _depth(data: Any, keys: Sequence[str | int]) -> int:
    for depth, key in enumerate(keys):
        try:
            data = data if key == 0 and not isinstance(data, list) else data[key]  # a list of one
        except (LookupError, TypeError):
            return depth
    return len(keys)


def _in_toml(text: str, keys: Sequence[str | int]) -> int | None:
    """The parser keeps no positions, so this finds the shortest start of the file with the key."""
    lines, start = text.split("\n"), 1
    wanted = _depth(tomllib.loads(text), keys)
    for count in range(1, min(len(lines), _MAX_TOML_LINES) + 1 if wanted else 0):
        with suppress(tomllib.TOMLDecodeError):
            if _depth(tomllib.loads("\n".join(lines[:count])), keys) >= wanted:
                return start
            start = count + 1
    return None


def _in_yaml(text: str, keys: Sequence[str | int]) -> int | None:
    node, line = yaml_reader().compose(text), None
    for key in keys:
        if isinstance(node, MappingNode):
            entries = {name.value: (name, value) for name, value in node.value}
        elif isinstance(node, SequenceNode):
            entries = {index: (value, value) for index, value in enumerate(node.value)}
        else:
            break
        if key not in entries:
            break
        name, node = entries[key]
        line = name.start_mark.line + 1
    return line


def place(path: Path, *keys: str | int) -> str:
    """`path:line` of as many of the keys as the file has."""
    find = {".toml": _in_toml, ".yaml": _in_yaml}.get(path.suffix.lower())
    line = find(path.read_text("utf-8-sig"), keys) if find else None
    return f"{path}:{line}" if line else str(path)


@contextmanager
def located(path: Path, *keys: str | int) -> Iterator[None]:
    """Puts that place before the message of any bad input that the block finds."""
    try:
        yield
    except BadInputError as error:
        raise BadInputError(f"{place(path, *keys)}: {error}") from error
