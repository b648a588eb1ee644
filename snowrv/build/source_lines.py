"""The line of source that each of a program's instructions came from."""

import os
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from elftools.elf.elffile import ELFFile

from snowrv.build.kernels import build_kernel
from snowrv.build.program import Program
from snowrv.build.whole_programs import WITH_LINES
from snowrv.workloads.catalogue import Kernel
from snowrv.workloads.programs import is_prebuilt


class SourceLine(NamedTuple):
    file: Path
    number: int


def _rows(program: Program) -> Iterator[tuple[int, SourceLine | None]]:
    """Of DWARF's line tables. Each holds from its address up to the next row's."""
    elf = ELFFile(BytesIO(program.content))
    if not elf.has_dwarf_info():
        return
    dwarf = elf.get_dwarf_info(relocate_dwarf_sections=False)
    for table in filter(None, map(dwarf.line_program_for_CU, dwarf.iter_CUs())):
        folders = [os.fsdecode(name) for name in table["include_directory"]]
        first = 0 if table["version"] >= 5 else 1  # the number of a list's first entry
        folder = {0: ""} | dict(enumerate(folders, first))
        files = {
            number: Path(folder[0], folder[entry.dir_index], os.fsdecode(entry.name))
            for number, entry in enumerate(table["file_entry"], first)
        }
        for row in filter(None, (entry.state for entry in table.get_entries())):
            is_line = row.line and not row.end_sequence
            yield row.address, SourceLine(files[row.file], row.line) if is_line else None


def source_lines(
    kernel: Kernel, compiler: str, timed: Program, addresses: Iterable[int]
) -> dict[int, SourceLine]:
    """From a second build, with line tables. There are none if its code is not what was timed."""
    program = timed if is_prebuilt(kernel) else build_kernel(kernel, f"{compiler} {WITH_LINES}")
    if program is not timed and not program.has_code_of(timed):
        return {}
    # Where one sequence ends and the next starts, the start counts.
    rows = sorted(_rows(program), key=lambda row: (row[0], row[1] is not None))
    starts = [start for start, _ in rows]
    places = ((address, bisect_right(starts, address) - 1) for address in addresses)
    return {address: line for address, index in places if index >= 0 and (line := rows[index][1])}
