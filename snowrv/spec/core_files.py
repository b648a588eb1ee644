"""Finds core files by name, and joins each with those that it extends and with any overrides."""

import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from snowrv.errors import BadInputError, choose
from snowrv.spec.core import Core, CoreSettings, key_path
from snowrv.spec.hidden_settings import restoring_rules
from snowrv.support import documents, paths, workspace
from snowrv.support.locations import located

Overrides = Mapping[str, Any] | Sequence[str]  # values by dotted key, or texts KEY=VALUE


def shipped_cores() -> dict[str, Path]:
    return {path.stem: path for path in sorted(paths.CORES.glob("*.toml"))}


def named_cores() -> dict[str, Path]:
    """The shipped ones, and the workspace's."""
    cores = shipped_cores()
    for path in (file for own in workspace.folders("cores") for file in sorted(own.glob("*.toml"))):
        if cores.get(path.stem, path) != path:
            workspace.note_replacement(path, f"core {path.stem}")
        cores[path.stem] = path
    return cores


def _value(given: Any) -> Any:
    """Text is read as a core file would be, but a word needs no quotes."""
    if not isinstance(given, str):
        return given.item() if hasattr(given, "item") else given  # a frame has NumPy's numbers
    try:
        return tomllib.loads(f"value = {given}")["value"]
    except tomllib.TOMLDecodeError:
        return {"true": True, "false": False}.get(word := given.strip().lower(), word)


def parse_overrides(overrides: Overrides) -> dict[str, Any]:
    """The one reader of core settings: the command line's, a study's and the API's."""
    if isinstance(overrides, Mapping):
        return {key.strip(): _value(value) for key, value in overrides.items()}
    for text in overrides:
        if not all(map(str.strip, text.partition("="))):
            raise BadInputError(f"--set {text}: expected KEY=VALUE, such as vector.vlen=512")
    return parse_overrides(dict(text.split("=", 1) for text in overrides))


def changed_core(core: Core, overrides: Overrides) -> Core:
    data, changes = core.settings.model_dump(exclude_none=True), parse_overrides(overrides)
    origin = f"core {core.name}" + "".join(f" --set {key}={changes[key]}" for key in changes)
    for key, value in changes.items():
        table, (*names, last) = data, key_path(key)
        for name in names:
            if not isinstance(table := table.setdefault(name, {}), dict):
                raise BadInputError(f"{origin}: '{name}' is a value, and has no keys")
        table[last] = value
    settings = documents.validate(CoreSettings, data, origin)
    if restoring := list(restoring_rules(settings, changes)):
        settings = settings.model_copy(update={"rules": [*(settings.rules or ()), *restoring]})
    return Core(core.name, settings)


def is_path(name: str) -> bool:
    return name.lower().endswith(".toml") or "/" in name


def _find(name: str, folder: Path) -> Path:
    if is_path(name):
        return folder / name
    return choose("core", name, shipped_cores() if folder == paths.CORES else named_cores())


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


def load_core(name: str, overrides: Overrides = (), folder: Path = Path()) -> Core:
    """Loads a core by name, or a core file by path."""
    path = _find(name, folder)
    core = Core(path.stem, documents.validate(CoreSettings, _contents(path), path))
    return changed_core(core, overrides) if overrides else core
