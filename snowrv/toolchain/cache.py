"""A cache of built things, keyed by the content of all that went into them."""

import hashlib
from collections.abc import Callable, Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from snowrv import paths
from snowrv.errors import ToolError

Ingredient = str | Path


def digest(ingredients: Iterable[Ingredient]) -> str:
    """Hashes texts, and files by their content."""
    total = hashlib.sha256()
    for ingredient in ingredients:
        content = ingredient.read_bytes() if isinstance(ingredient, Path) else ingredient.encode()
        total.update(hashlib.sha256(content).digest())
    return total.hexdigest()


def cache_folder(kind: str, ingredients: Iterable[Ingredient]) -> Path:
    return paths.cache_root() / kind / digest(ingredients)[:24]


def cached(kind: str, ingredients: Iterable[Ingredient], build: Callable[[Path], None]) -> Path:
    """Returns the folder that `build` fills, and calls it only if no earlier call finished."""
    folder = cache_folder(kind, ingredients)
    if folder.exists():
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with (
            FileLock(folder.with_suffix(".lock")),
            TemporaryDirectory(dir=folder.parent) as scratch,
        ):
            if not folder.exists():
                unfinished = Path(scratch, "build")
                unfinished.mkdir()
                build(unfinished)
                unfinished.rename(folder)
    except OSError as error:
        raise ToolError(
            f"cannot build in the cache: {error}; set SNOWRV_CACHE to a folder that you can write"
        ) from error
    return folder
