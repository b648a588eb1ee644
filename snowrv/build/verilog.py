"""Finds Verilog modules, and compiles them with Verilator."""

import os
import re
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from snowrv.build.cache import cached
from snowrv.build.logic.instructions import logic_of
from snowrv.build.logic.translate import Logic
from snowrv.build.tools import HOST_CXX, MAKE, VERILATOR, run, run_for_messages
from snowrv.spec.isa.loading import built_in_isa, load_isa
from snowrv.spec.isa.model import Instruction, Isa
from snowrv.support import paths, workspace
from snowrv.support.documents import read
from snowrv.support.files import NOTICE, write_files

_SUFFIXES = (".v", ".vh")
_FLAGS = ("-Wno-fatal", "--cc", "--exe", "--Mdir", ".", "-CFLAGS", "-std=c++20")


def generated_text(module: str, logic: Logic) -> str:
    return f"// {NOTICE}\n" + re.sub(r"^module \w+", f"module {module}", logic.verilog)


def generated_file(module: str, logic: Logic) -> Path:
    def write(folder: Path) -> None:
        write_files(folder, {f"{module}.v": generated_text(module, logic)})

    return cached("verilog", [module, logic.verilog], write) / f"{module}.v"


def is_generated(file: Path) -> bool:
    return NOTICE in read(file, "text").partition("\n")[0]


def module_of(instruction: Instruction, files: Mapping[str, Path]) -> str:
    """Its function's name. One that is generated for a workspace has the vendor's prefix too, so
    that the function may have the name of one of our blocks, or of a Verilog keyword."""
    file = files.get(instruction.function)
    is_ours = instruction.extension in built_in_isa().extensions
    is_written = file and not file.is_relative_to(paths.RTL)
    return instruction.function if is_ours or is_written else instruction.mnemonic.replace(".", "_")


def without_modules(isa: Isa, files: Mapping[str, Path]) -> dict[str, Logic]:
    """The logic of each instruction whose module is not among the files, by that module."""
    lacking = [each for each in isa.instructions if module_of(each, files) not in files]
    made = logic_of(isa, lacking).items()
    return {module_of(each, files): logic for each, logic in made if logic.verilog}


def module_files(replacements: Sequence[Path] = ()) -> dict[str, Path]:
    """With one for each instruction that can have one, which if need be comes from its function."""
    files = stored_modules(replacements)
    made = without_modules(load_isa(), files).items()
    return files | {module: generated_file(module, logic) for module, logic in made}


def stored_modules(replacements: Sequence[Path] = ()) -> dict[str, Path]:
    """Each module has a file of its name. One in a later folder replaces an earlier one."""
    files: dict[str, Path] = {}
    for folder in [paths.RTL, *workspace.folders("rtl"), *replacements]:
        found = {path.stem: path for path in sorted(folder.rglob("*")) if path.suffix in _SUFFIXES}
        for name in sorted(found.keys() & files.keys()):
            workspace.note_replacement(found[name], f"module {name}")
        files |= found
    return files


def sources_of(module: str, files: Mapping[str, Path]) -> tuple[Path, ...]:
    """Its own file, and then all that it needs."""
    found = [files[module]]
    for path in found:
        code = re.sub("//.*", "", read(path, "text"))
        named = (files[word] for word in dict.fromkeys(re.findall(r"\w+", code)) if word in files)
        found += [path for path in named if path not in found]
    return tuple(found)


def _make(top: str, scratch: Path) -> None:
    """Verilator's own run-time library takes longer than a small unit, so it is kept."""
    make = [MAKE.path, "-f", f"V{top}.mk", f"-j{len(os.sched_getaffinity(0))}", "OPT_FAST=-O1"]
    classes = (scratch / f"V{top}_classes.mk").read_text("utf-8")
    objects = [f"{name}.o" for name in re.findall(r"(?m)^\t(verilated\w*) ", classes)]

    def build_library(folder: Path) -> None:
        run([*make, *objects], cwd=scratch)
        for name in objects:
            shutil.copy(scratch / name, folder)

    key = [VERILATOR.version, HOST_CXX.version, *_FLAGS, *objects]
    for name in objects:
        shutil.copy(cached("verilator", key, build_library) / name, scratch)
    run([*make, *(f"--assume-old={name}" for name in objects)], cwd=scratch)


@contextmanager
def verilated(
    top: str, arguments: Sequence[str], files: Sequence[Path], generated: Mapping[str, str]
) -> Iterator[tuple[Path, str]]:
    """The program, for as long as the context lasts, and Verilator's messages."""
    # Not in the cache, whose path may have spaces: Verilator's makefiles refuse those.
    with TemporaryDirectory(prefix="snowrv-") as name:
        scratch = Path(name)
        write_files(scratch, {**generated, **{path.name: read(path, "text") for path in files}})
        messages = run_for_messages([VERILATOR.path, *_FLAGS, *arguments], cwd=scratch)
        _make(top, scratch)
        yield scratch / f"V{top}", messages
