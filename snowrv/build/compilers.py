"""The compilers that --compiler names, and the flags that each one gets."""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from snowrv.build.llvm.find import PatchedClang, find_patched_clang
from snowrv.build.tools import CLANG, GCC, LINUX_GCC, LLD, Tool
from snowrv.errors import BadInputError, choose
from snowrv.spec.core import has_floating_point
from snowrv.spec.isa.loading import built_in_isa
from snowrv.spec.isa.model import Isa

DEFAULT_COMPILER = "clang"
TARGET_FLAG = "--target=riscv64-unknown-elf"  # -march=rv32... turns it into riscv32
_LINUX_TARGET_FLAG = "--target=riscv64-linux-gnu"

ABIS = {32: "ilp32", 64: "lp64d"}

_KERNEL_FLAGS = ("-ffreestanding", "-Wall", "-Wextra")
# The nearest that stock compilers have to inorder: dual issue, with three-cycle loads.
_STOCK_TUNING = "sifive-7-series"
_RV32_TUNING = "rocket"  # single issue, in order

# Our own flags would silently undo these, or the cache could not follow them.
_REFUSED_FLAGS = {
    r"(--target=|-target )(?!riscv64\b)\S*|-m32": "a core's xlen chooses between RV32 and RV64",
    r"-fuse-ld=(?!lld\b)\S*|--ld-path=\S*": "the linker is fixed",
    r"-[cSEor]|-M\w*|-shared|-fsyntax-only": "snowrv must get a program",
    r"@\S+": "give the file's flags themselves",
}
_TAKES_PATH = r"^-([ILBT]|isystem|iquote|idirafter|include|imacros)"
_OF_OTHER_XLEN = {32: "-march=rv64|-mabi=lp64", 64: "-march=rv32|-mabi=ilp32"}


@dataclass(frozen=True)
class Compiler:
    find: Callable[[Isa], Tool | PatchedClang]
    tuning: str
    is_clang: bool = True
    knows_custom: bool = False  # the others meet our instructions only as macros
    own_flags: tuple[str, ...] = ()  # the user's, which override ours
    is_for_linux: bool = False

    def for_linux(self) -> "Compiler":
        return replace(
            self, find=self.find if self.is_clang else lambda _: LINUX_GCC, is_for_linux=True
        )

    def names_path_in(self, folder: Path) -> bool:
        """Whether any of the user's flags may, as -Iinclude and -Wa,-I,macros do."""
        parts = (part for flag in self.own_flags for part in re.split("[=,]", flag))
        paths = filter(None, (re.sub(_TAKES_PATH, "", part) for part in parts))
        return any(os.access(folder / path, os.F_OK) for path in paths)

    @property
    def linker(self) -> Tool | None:
        return LLD if self.is_clang else None

    def flags(
        self,
        extensions: Sequence[str],
        defines: Sequence[str] = (),
        hosted: bool = False,
        xlen: int = 64,
    ) -> tuple[str, ...]:
        for flag in self.own_flags:
            if re.match(_OF_OTHER_XLEN[xlen], flag):
                raise BadInputError(f"--compiler cannot take {flag}: the core's xlen is {xlen}")
        unknown = [name for name in extensions if name[0] == "x" and not self.knows_custom]
        tuning = self.tuning if xlen == 64 else _RV32_TUNING
        names_cpu = any(flag.startswith("-mcpu=") for flag in self.own_flags)
        target = [_LINUX_TARGET_FLAG, "-fno-pie"] if self.is_for_linux else [TARGET_FLAG]
        return (
            *([*target, "-menable-experimental-extensions"] if self.is_clang else []),
            *([] if names_cpu else [f"-mtune={tuning}"]),  # it would override -mcpu
            f"-march={isa_string([name for name in extensions if name not in unknown], xlen)}",
            *(f"-D__riscv_{name}" for name in unknown),  # as a compiler that knew them would
            *("-O2", "-std=gnu11", f"-mabi={ABIS[xlen]}", "-mcmodel=medany", "-mstrict-align"),
            *([] if hosted else _KERNEL_FLAGS),
            *(f"-D{name}" for name in defines),
            *self.own_flags,
        )


def find_compiler(choice: str) -> Compiler:
    """A compiler's name may be followed by flags: "clang -O3"."""
    vendor = built_in_isa().vendor
    compilers = {
        "clang": Compiler(lambda _: CLANG, _STOCK_TUNING),
        "gcc": Compiler(lambda _: GCC, _STOCK_TUNING, is_clang=False),
        f"{vendor}-clang": Compiler(find_patched_clang, f"{vendor}-inorder", knows_custom=True),
    }
    compilers |= {f"linux-{name}": compilers[name].for_linux() for name in ("clang", "gcc")}
    name, *flags = choice.split() or [""]
    compiler = choose("compiler", name, compilers)
    for pattern, reason in _REFUSED_FLAGS.items():
        if found := re.search(rf"(?<!\S)({pattern})(?!\S)", " ".join(flags)):
            raise BadInputError(f"--compiler cannot take {found[0]}: {reason}")
    return replace(compiler, own_flags=tuple(flags))


def defines_in(choice: str) -> list[str]:
    """The -D flags that follow a compiler's name."""
    return [f"-D{name}" for name in re.findall(r"(?<!\S)-D\s*(\S+)", choice)]


def isa_string(extensions: Sequence[str], xlen: int = 64) -> str:
    """The base is RV64GC or RV32IMAC. That gains floating point if an extension needs it."""
    has_float = has_floating_point(extensions, xlen)
    letters = "".join(name for name in extensions if len(name) == 1)
    base = [f"rv{xlen}gc{letters}"] if has_float else [f"rv32imac{letters}", "zicsr", "zifencei"]
    return "_".join(dict.fromkeys([*base, *(name for name in extensions if len(name) > 1)]))
