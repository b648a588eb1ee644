"""Finds core files by name, and joins each with those that it extends and with any overrides."""

import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from snowrv.errors import BadInputError, choose
from snowrv.spec.core import Core, CoreSettings, key_path
from snowrv.support import documents, paths, workspace
from snowrv.support.locations import located


def shipped_cores() -> dict[str, Path]:
    return {path.stem: path for path in sorted(paths.CORES.glob("*.toml"))}


def named_cores() -> dict[str, Path]:
    """The shipped ones, and the workspace's."""
    cores = shipped_cores()
    for path in (
        file for folder in workspace.folders("cores") for file in sorted(folder.glob("*.toml"))
    ):
        if cores.setdefault(path.stem, path) != path:
            raise BadInputError(f"{path}: a shipped core has this name; rename the file")
    return cores


def _override(data: dict[str, Any], assignment: str) -> None:
    key, _, text = (part.strip() for part in assignment.partition("="))
    try:
        value = tomllib.loads(f"value = {text}")["value"]
    except tomllib.TOMLDecodeError as error:
        raise BadInputError(
            f"--set {assignment}: expected KEY=VALUE with a number or a quoted string, "
            "such as vector.vlen=512"
        ) from error
    *tables, last = key_path(key)
    for table in tables:
        data = data.setdefault(table, {})
        if not isinstance(data, dict):
            raise BadInputError(f"--set {assignment}: '{table}' is a value, and has no keys")
    data[last] = value


def is_path(name: str) -> bool:
    return name.lower().endswith(".toml") or "/" in name


def _find(name: str, folder: Path) -> Path:
    return folder / name if is_path(name) else choose("core", name, named_cores())


def _merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    both = (
        key for key in base if isinstance(base[key], dict) and isinstance(changes.get(key), dict)
    )
    return base | changes | {key: _merged(base[key], changes[key]) for key in both}


def _contents(path: Path, heirs: Sequence[Path] = ()) -> dict[str, Any]:
    """With all that it inherits. Its own rules follow those that it inherits."""
    data: dict[str, Any] = documents.read(path, "TOML")
    if (parent := data.pop("extends", None)) is None:
        return data
    with located(path, "extends"):
        if not isinstance(parent, str):
            raise BadInputError("extends: must be a core's name or file, in quotes")
        if path.resolve() in heirs:
            raise BadInputError("the core extends itself")
        parent_path = _find(parent, path.parent)
        base = _contents(parent_path, [*heirs, path.resolve()])
    documents.validate(CoreSettings, base, parent_path)
    own = _merged(base | {"description": f"a variant of {parent}", "rules": None}, data)
    documents.validate(CoreSettings, own, path)  # while its rules still have their own numbers
    return own | {"rules": [*(base.get("rules") or ()), *data.get("rules", ())] or None}


def load_core(name: str, overrides: Sequence[str] = (), folder: Path = Path()) -> Core:
    """Loads a core by name, or a core file by path, then applies KEY=VALUE overrides."""
    data = _contents(path := _find(name, folder))
    for assignment in overrides:
        _override(data, assignment)
    origin = " ".join([f"core {name}", *(f"--set {assignment}" for assignment in overrides)])
    return Core(path.stem, documents.validate(CoreSettings, data, origin if overrides else path))
