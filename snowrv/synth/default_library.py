"""Finds OSU's 180 nm cell library, in which the published areas are, or else fetches it."""

import platform
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from snowrv.build.downloads import downloaded, private_apt
from snowrv.build.tools import run
from snowrv.errors import MissingToolError, ToolError
from snowrv.support.progress import note

PACKAGE = "qflow-tech-osu018"
INSTALLED = Path("/usr/share/qflow/tech/osu018/osu018_stdcells.lib")

_LAST_DEBIAN = "bookworm"  # Debian 13 dropped the package


def _fetch(folder: Path) -> None:
    note(f"Downloading the cell library in the package {PACKAGE}")
    is_debian = platform.freedesktop_os_release()["ID"] == "debian"
    with TemporaryDirectory(prefix="snowrv-") as name:
        scratch = Path(name)
        apt = private_apt(scratch, "deb", _LAST_DEBIAN if is_debian else "")
        run([*apt, "download", PACKAGE], cwd=scratch)
        run(["dpkg-deb", "--extract", *scratch.glob("*.deb"), "files"], cwd=scratch)
        shutil.copy(scratch / "files" / INSTALLED.relative_to("/"), folder)


def default_liberty() -> Path:
    if INSTALLED.exists():
        return INSTALLED
    try:
        return downloaded(PACKAGE, _fetch) / INSTALLED.name
    except (ToolError, OSError) as error:
        raise MissingToolError(
            f"no cell library: put the one of the package {PACKAGE} at {INSTALLED}, or give "
            f"`synth` another with --liberty. Fetching it failed: {error}"
        ) from error
