"""What snowrv fetches on first use, through the system's own pip and apt, and without root."""

import platform
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock
from platformdirs import user_data_path

from snowrv.build.tools import APT_GET, run


def downloaded(name: str, fetch: Callable[[Path], None]) -> Path:
    """The folder that `fetch` fills, once. It is outside the cache, which users may clear."""
    folder = user_data_path("snowrv") / name
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"), TemporaryDirectory(dir=folder.parent) as scratch:
            if not folder.exists():
                (unfinished := Path(scratch, name)).mkdir()
                fetch(unfinished)
                unfinished.rename(folder)
    return folder


def unpack_wheel(requirement: str, python_version: str, folder: Path) -> None:
    """The wheel for that Python, whichever one is running."""
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--only-binary=:all:"]
    run([*pip, f"--python-version={python_version}", f"--target={folder}", requirement])


def private_apt(folder: Path, kind: str, release: str = "") -> list[str]:
    """An apt-get with lists in `folder`, of `kind` deb or deb-src, from the system's mirrors.

    They are those of the system's own release, or of another `release`.
    """
    own_release = platform.freedesktop_os_release().get("VERSION_CODENAME", "")
    query = ["--no-release-info", "--format", "$(REPO_URI) $(RELEASE) $(COMPONENT)"]
    mirrors = run([APT_GET.path, "indextargets", *query, "Identifier: Packages"]).splitlines()
    lines = {
        f"{kind} {address} {suite.replace(own_release, release or own_release)} {component}\n"
        for address, suite, component in map(str.split, mirrors)
        if suite.startswith(own_release)
    }
    (folder / "sources.list").write_text("".join(sorted(lines)), "utf-8")
    for name in ("parts", "lists/partial", "cache"):
        (folder / name).mkdir(parents=True)
    private = {
        "Etc::SourceList": "sources.list",
        "Etc::SourceParts": "parts",
        "State::Lists": "lists",
        "Cache": "cache",
    }
    apt = [APT_GET.path, *(f"-oDir::{key}={folder / name}" for key, name in private.items())]
    # One mirror that lacks those lists is no reason to stop.
    subprocess.run([*apt, "update"], capture_output=True, check=False)
    return apt
