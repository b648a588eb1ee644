"""The part of LLVM's source that the build uses: fetched or named, unpacked and verified."""

import re
import tarfile
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from snowrv.build.cache import cached
from snowrv.build.downloads import private_apt
from snowrv.build.tools import run
from snowrv.errors import BadInputError, ToolError
from snowrv.support.digests import digest
from snowrv.support.progress import note

VERSION = "19.1.7"
DEBIAN_PACKAGE = "llvm-toolchain-19"
TOOLS = {
    "clang": "clang/tools/driver",
    "llc": "llvm/tools/llc",
    "llvm-mc": "llvm/tools/llvm-mc",
    "llvm-mca": "llvm/tools/llvm-mca",
    "llvm-objdump": "llvm/tools/llvm-objdump",
}

_FOLDERS = ("llvm/include", "llvm/lib", "clang/include", "clang/lib", *TOOLS.values())
_USED = re.compile(
    rf"(?!llvm/lib/Target/(?!RISCV/)\w+/)({'|'.join(_FOLDERS)})/([\w+-]+/)*"
    r"([\w.+-]+\.(cpp|h|td|inc|def)|CMakeLists\.txt)"
    r"|llvm/cmake/modules/llvm-driver-template\.cpp\.in"
)
# Of the names and contents of those files, so it holds however the release was packed.
_SHA256 = "f2e944f573a2294f0b1f9f2aa98920fb46c6302b7e588bb879b938ffe1acf07e"


def _from_tarball(tarball: Path) -> Iterator[tuple[str, bytes]]:
    try:
        with tarfile.open(tarball) as archive:
            for member in archive:
                name = member.name.removeprefix("./").partition("/")[2]
                if _USED.fullmatch(name) and (file := archive.extractfile(member)):
                    yield name, file.read()
    except (tarfile.TarError, EOFError) as error:
        raise BadInputError(f"{tarball}: not a whole tar archive; download it again") from error


def _from_tree(tree: Path) -> Iterator[tuple[str, bytes]]:
    for path in (
        found for folder in (*_FOLDERS, "llvm/cmake") for found in (tree / folder).rglob("*")
    ):
        if _USED.fullmatch(name := path.relative_to(tree).as_posix()):
            yield name, path.read_bytes()


def unpack(origin: Path, folder: Path) -> None:
    note(f"Reading {origin.name}")
    names = []
    for name, content in _from_tree(origin) if origin.is_dir() else _from_tarball(origin):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
        names.append(name)
    if (
        found := digest(part for name in sorted(names) for part in (name, folder / name))
    ) != _SHA256:
        raise BadInputError(
            f"{origin} is not the unpatched source of llvm-project {VERSION}: its {len(names):,} "
            f"source files have the digest {found:.12}, not {_SHA256:.12}"
        )


def _download(folder: Path) -> Path:
    note(f"Downloading the source package {DEBIAN_PACKAGE} (165 MB)")
    apt = private_apt(folder, "deb-src")
    advice = f"name llvm-project-{VERSION}.src.tar.xz, or its tree, with LLVM_SOURCE or --source"
    try:
        run([*apt, "source", "--download-only", DEBIAN_PACKAGE], cwd=folder)
    except ToolError as error:
        raise ToolError(f"{error}\nWithout the source package, {advice}") from error
    tarball = folder / f"{DEBIAN_PACKAGE}_{VERSION}.orig.tar.xz"
    if not tarball.exists():
        raise ToolError(f"this system's {DEBIAN_PACKAGE} is not version {VERSION}; {advice}")
    return tarball


def pristine_source(origin: Path | None = None) -> Path:
    """From a tarball or tree, or else from the distribution's source package."""
    if origin and not origin.exists():
        raise BadInputError(f"{origin}: no such file or folder; check the path")

    def fill(folder: Path) -> None:
        with TemporaryDirectory(dir=folder.parent) as downloads:
            unpack(origin or _download(Path(downloads)), folder)

    return cached("llvm-source", [_SHA256], fill)
