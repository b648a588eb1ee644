"""Starts a workspace from one of the examples in starter/."""

from pathlib import Path

from snowrv.errors import BadInputError, choose
from snowrv.support import paths
from snowrv.support.files import make_folder, write_whole


def start_workspace(folder: Path, example: str = "speck") -> None:
    origin = choose(
        "example", example, {path.name: path for path in sorted(paths.STARTER.iterdir())}
    )
    if folder.exists() and (
        not folder.is_dir() or any(entry.name != ".git" for entry in folder.iterdir())
    ):
        raise BadInputError(f"{folder} is not an empty folder; name a new one")
    for source in origin.rglob("*"):
        if source.is_file() and "__pycache__" not in source.parts:
            target = folder / source.relative_to(origin)
            make_folder(target.parent)
            write_whole(target, source.read_bytes())
