"""picolibc and libgcc, for RV32 and RV64."""

from functools import cache
from pathlib import Path

from snowrv.build.compilers import ABIS
from snowrv.build.tools import GCC, run
from snowrv.errors import ToolError

PICOLIBC = Path("/usr/lib/picolibc/riscv64-unknown-elf")
HEADERS = PICOLIBC / "include"

# Its getc has an atomic instruction where it may, and a microcontroller may have none.
_BASES = {32: "rv32im", 64: "rv64imafdc"}


def _ask_gcc(xlen: int, question: str) -> str:
    return run([GCC.path, f"-march={_BASES[xlen]}", f"-mabi={ABIS[xlen]}", question]).strip()


@cache
def picolibc(xlen: int = 64) -> Path:
    """Its release build, which is for speed and not for size."""
    folder = PICOLIBC / "lib/release" / _ask_gcc(xlen, "-print-multi-directory")
    if not folder.is_dir():
        raise ToolError(
            f"picolibc is not at {PICOLIBC}; run `make setup`, or install the package "
            "picolibc-riscv64-unknown-elf"
        )
    return folder


@cache
def archives(xlen: int, *names: str) -> list[str]:
    """The linker's flags for those of picolibc's, and for libgcc."""
    libgcc = _ask_gcc(xlen, "-print-libgcc-file-name")
    files = (str(picolibc(xlen) / name) for name in names)
    return ["-Wl,--start-group", *files, libgcc, "-Wl,--end-group"]


def kernel_archives(xlen: int) -> list[str]:
    """A kernel that calls no library builds without them."""
    try:
        return archives(xlen, "libc.a")
    except ToolError:
        return []
