"""The programs that snowrv runs, and the Debian packages that provide them."""

import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from snowrv.errors import ToolError


def _finished(
    command: Sequence[str | Path], cwd: Path | None, stdin: str
) -> subprocess.CompletedProcess[str]:
    done = subprocess.run(
        command, cwd=cwd, input=stdin, capture_output=True, text=True, errors="replace", check=False
    )
    if done.returncode != 0:
        name, said = Path(command[0]).name, done.stderr.strip()
        raise ToolError(f"{name} failed with status {done.returncode}:\n{said:.4000}")
    return done


def run(command: Sequence[str | Path], *, cwd: Path | None = None, stdin: str = "") -> str:
    """Returns the command's output. Its failure becomes a ToolError that quotes it."""
    return _finished(command, cwd, stdin).stdout


def run_for_messages(command: Sequence[str | Path], *, cwd: Path | None = None) -> str:
    """The same, but returns its standard error."""
    return _finished(command, cwd, "").stderr


@dataclass(frozen=True)
class Tool:
    command: str
    package: str
    purpose: str
    version_flag: str = "--version"

    @property
    def path(self) -> str:
        found = shutil.which(self.command)
        if not found:
            raise ToolError(
                f"{self.command}, which {self.purpose}, is not on the PATH; "
                f"run `make setup`, or install the package {self.package}"
            )
        return found

    @cached_property
    def version(self) -> str:
        return run([self.path, self.version_flag]).partition("\n")[0]


CLANG = Tool("clang-19", "clang-19", "compiles the kernels")
LLD = Tool("ld.lld-19", "lld-19", "links the kernels")
GCC = Tool("riscv64-unknown-elf-gcc", "gcc-riscv64-unknown-elf", "compiles for --compiler gcc")
HOST_CXX = Tool("g++", "g++", "builds the Spike plug-in and the cycle model")
DTC = Tool("dtc", "device-tree-compiler", "the spike program needs when run by hand")
LLVM_CONFIG = Tool("llvm-config-19", "llvm-19-dev", "finds the libraries for `make llvm`")
NINJA = Tool("ninja", "ninja-build", "runs the LLVM build")
PATCH = Tool("patch", "patch", "applies the LLVM patches")
YOSYS = Tool("yosys", "yosys", "synthesises the units", "-V")
OPENSTA = Tool("sta", "opensta", "finds their delay and power", "-version")
VERILATOR = Tool("verilator", "verilator", "checks them against the semantics")
MAKE = Tool("make", "make", "builds Verilator's bench")
APT_GET = Tool("apt-get", "apt", "fetches LLVM's source unless LLVM_SOURCE names it")


def require_header(name: str, package: str) -> None:
    probe = f"#if __has_include(<{name}>)\nfound\n#endif\n"
    if "found" not in run([HOST_CXX.path, "-E", "-P", "-x", "c++", "-"], stdin=probe):
        raise ToolError(f"<{name}> is missing; run `make setup`, or install the package {package}")
