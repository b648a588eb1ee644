"""Starts a workspace from the example in starter/."""

from pathlib import Path

from snowrv.errors import BadInputError
from snowrv.support import paths
from snowrv.support.files import make_folder, write_whole


def start_workspace(folder: Path) -> None:
    if folder.exists() and (
        not folder.is_dir() or any(entry.name != ".git" for entry in folder.iterdir())
    ):
        raise BadInputError(f"{folder} is not an empty folder; name a new one")
    for source in paths.STARTER.rglob("*"):
        if source.is_file() and "__pycache__" not in source.parts:
            target = folder / source.relative_to(paths.STARTER)
            make_folder(target.parent)
            write_whole(target, source.read_bytes())
