"""The patched tools: a user's own full build, or else the one that `make llvm` made."""

import os
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from snowrv.build.generate.llvm_patches import header_path, intrinsics_header
from snowrv.build.llvm.build import RESOURCE_HEADERS, built_prefix
from snowrv.build.tools import run
from snowrv.errors import ToolError
from snowrv.spec.isa.loading import load_isa
from snowrv.spec.isa.model import Isa
from snowrv.support import paths


@dataclass(frozen=True)
class PatchedClang:
    prefix: Path
    series: str

    @property
    def path(self) -> str:
        return str(self.prefix / "bin" / "clang")

    @cached_property
    def version(self) -> str:
        banner = run([self.path, "--version"]).partition("\n")[0]
        return f"{banner} with snowrv's patches {self.series}"


@cache
def _series_name(isa: Isa) -> str:
    return built_prefix(isa).name


@cache
def _clang_at(named: str | None, built: Path, isa: Isa) -> PatchedClang:
    clang = PatchedClang(Path(named).resolve() if named else built, built.name)
    header = clang.prefix / RESOURCE_HEADERS / Path(header_path(isa)).name
    if not named and not built.exists():
        raise ToolError(
            "the patched LLVM is not built for these instructions; run `make llvm` (in a "
            "workspace, `snowrv llvm`), "
            "or name your own build with SNOWRV_LLVM"
        )
    if not Path(clang.path).exists():
        raise ToolError(f"{clang.path} is missing; SNOWRV_LLVM names the folder that holds bin/")
    if not header.exists():
        raise ToolError(f"{clang.path} was built without the patches in llvm-patch/")
    if header.read_bytes() != intrinsics_header(isa).encode():
        raise ToolError(f"{clang.path} has other instructions than isa-spec/; build it again")
    return clang


def find_patched_clang(isa: Isa | None = None) -> PatchedClang:
    isa = isa or load_isa()
    built = paths.cache_root() / "llvm" / _series_name(isa)
    return _clang_at(os.environ.get("SNOWRV_LLVM"), built, isa)
