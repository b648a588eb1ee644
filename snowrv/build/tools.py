"""The programs that snowrv runs, and the Debian packages that provide them."""

import os
import re
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any

from snowrv.errors import MissingToolError, ToolError


def _finished(command: Sequence[str | Path], **options: Any) -> subprocess.CompletedProcess[str]:
    done = subprocess.run(
        command, capture_output=True, text=True, errors="replace", check=False, **options
    )
    if done.returncode != 0:
        name, said = Path(command[0]).name, done.stderr.strip()
        raise ToolError(f"{name} failed with status {done.returncode}:\n{said:.4000}")
    return done


def run(
    command: Sequence[str | Path],
    *,
    cwd: Path | None = None,
    stdin: str = "",
    variables: Mapping[str, str] | None = None,
    descriptors: Sequence[int] = (),
) -> str:
    """Returns the command's output. Its failure becomes a ToolError that quotes it."""
    environment = os.environ | dict(variables or {})
    return _finished(command, cwd=cwd, input=stdin, env=environment, pass_fds=descriptors).stdout


def run_for_messages(command: Sequence[str | Path], *, cwd: Path | None = None) -> str:
    """The same, but returns its standard error."""
    return _finished(command, cwd=cwd, input="").stderr


@cache
def _banner(path: str, flag: str) -> str:
    return run([path, flag]).partition("\n")[0]


@dataclass(frozen=True)
class Tool:
    command: str
    package: str
    purpose: str
    version_flag: str = "--version"
    make_target: str = "setup"  # which installs it
    others: tuple[str, ...] = ()  # commands that will do in its place, the best first
    least_version: int = 0

    def _will_do(self, path: str) -> bool:
        major = re.search(r"(\d+)\.\d", _banner(path, self.version_flag))
        return bool(major and int(major[1]) >= self.least_version)

    def _find(self) -> str | None:
        others = filter(self._will_do, filter(None, map(shutil.which, self.others)))
        return shutil.which(self.command) or next(others, None)

    @property
    def name(self) -> str:
        """Of the program that is used, or of the one that is missing."""
        return Path(self._find() or self.command).name

    @property
    def path(self) -> str:
        if not (found := self._find()):
            newer = ", nor is a newer one" if self.others else ""
            raise MissingToolError(
                f"{self.command}, which {self.purpose}, is not on the PATH{newer}; "
                f"run `make {self.make_target}`, or install the package {self.package}"
            )
        return found

    @cached_property
    def version(self) -> str:
        return _banner(self.path, self.version_flag)


def _of_llvm(name: str, package: str, purpose: str) -> Tool:
    """The published figures are from LLVM 19, so that is preferred to a newer one."""
    others = (*(f"{name}-{version}" for version in range(20, 40)), name)
    return Tool(f"{name}-19", f"{package}-19", purpose, others=others, least_version=19)


CLANG = _of_llvm("clang", "clang", "compiles the kernels")
LLD = _of_llvm("ld.lld", "lld", "links the kernels")
GCC = Tool("riscv64-unknown-elf-gcc", "gcc-riscv64-unknown-elf", "compiles for --compiler gcc")
LINUX_GCC = Tool("riscv64-linux-gnu-gcc", "g++-riscv64-linux-gnu", "has glibc and C++'s library")
_of_binutils = partial(Tool, package="binutils-riscv64-unknown-elf")
DEMANGLER = _of_binutils("riscv64-unknown-elf-c++filt", purpose="reads the names of C++")
ADDR2LINE = _of_binutils("riscv64-unknown-elf-addr2line", purpose="finds inlined calls")
HOST_CXX = Tool("g++", "g++", "builds the Spike plug-in and the cycle model")
APT_GET = Tool("apt-get", "apt", "fetches the cell library and LLVM's source")
DTC = Tool(
    "dtc", "device-tree-compiler", "the spike program needs when run by hand", make_target="spike"
)

_for_llvm = partial(Tool, make_target="llvm")
LLVM_CONFIG = _for_llvm("llvm-config-19", "llvm-19-dev", "finds LLVM's libraries")
NINJA = _for_llvm("ninja", "ninja-build", "runs the LLVM build")
PATCH = _for_llvm("patch", "patch", "applies the LLVM patches")

_for_hardware = partial(Tool, make_target="hardware")
YOSYS = _for_hardware("yosys", "yosys", "synthesises the units", "-V")
ABC = _for_hardware("yosys-abc", "yosys", "proves written Verilog right")
OPENSTA = _for_hardware("sta", "opensta", "finds the units' delay", "-version")
VERILATOR = _for_hardware("verilator", "verilator", "simulates Verilog")
MAKE = _for_hardware("make", "make", "builds Verilator's bench")


def require_header(name: str, package: str) -> None:
    probe = f"#if __has_include(<{name}>)\nfound\n#endif\n"
    if "found" not in run([HOST_CXX.path, "-E", "-P", "-x", "c++", "-"], stdin=probe):
        raise ToolError(f"<{name}> is missing; run `make setup`, or install the package {package}")
