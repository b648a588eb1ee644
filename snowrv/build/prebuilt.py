"""Takes a user's ELF, if snowrv can run it."""

import shutil
from pathlib import Path

from elftools.common.exceptions import ELFError
from elftools.elf.elffile import ELFFile

from snowrv.build.cache import cached
from snowrv.build.program import MAX_ELF_BYTES, Program, read_program
from snowrv.errors import BadInputError
from snowrv.spec.isa.loading import load_isa
from snowrv.workloads.programs import SOURCE_SUFFIXES


def _unfit(elf: ELFFile) -> str | None:
    """Why snowrv cannot run it."""
    loaded = list(elf.iter_segments("PT_LOAD"))
    if elf["e_machine"] != "EM_RISCV":
        return f"it is for {elf.get_machine_arch()}, not RISC-V"
    if not elf.little_endian:
        return "it is not little-endian"
    if any(segment["p_type"] in ("PT_INTERP", "PT_DYNAMIC") for segment in elf.iter_segments()):
        return "it is dynamically linked; link it with -static"
    if elf["e_type"] != "ET_EXEC":
        return "it is not a linked program; link it with -static, or give its source"
    if elf.stream_len > MAX_ELF_BYTES:
        return f"an ELF file may have {MAX_ELF_BYTES >> 20} MiB"
    if any(len(segment.data()) < segment["p_filesz"] for segment in loaded):
        return "it is cut short"
    if not any(segment["p_flags"] & 1 for segment in loaded):
        return "it has no code"
    return None


def take_elf(file: Path) -> Program:
    def copy(folder: Path) -> None:
        shutil.copyfile(file, folder / "program.elf")

    try:
        with file.open("rb") as stream:
            elf = ELFFile(stream)
            if problem := _unfit(elf):
                raise BadInputError(f"{file.name}: {problem}")
            comment = elf.get_section_by_name(".comment")
            made_by = comment.data().decode(errors="replace") if comment else "not stated"
        kept = cached("programs", [file], copy) / "program.elf"
        return read_program(kept, load_isa(), (), "; ".join(filter(None, made_by.split("\0"))), ())
    except ELFError as error:
        raise BadInputError(
            f"{file.name}: not an ELF file ({error}), and a source's name ends in "
            f"{', '.join(SOURCE_SUFFIXES)}"
        ) from error
