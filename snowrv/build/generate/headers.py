"""The files that builds include. They are made on demand, and never committed."""

from functools import cache
from pathlib import Path

from snowrv.build.cache import cached
from snowrv.build.generate.llvm_patches import intrinsics_header
from snowrv.build.generate.render import render
from snowrv.errors import BadInputError
from snowrv.spec.isa.fields import FIELDS, FLOAT_NAMES, SCALAR_NAMES
from snowrv.spec.isa.model import Isa
from snowrv.spec.timing import stall_causes
from snowrv.support import paths, workspace
from snowrv.support.digests import stamp, without_comments
from snowrv.support.python import PythonFunction
from snowrv.workloads.catalogue import catalogue
from snowrv.workloads.workload import Workload


def vendor_headers(isa: Isa) -> dict[str, str]:
    """Each other vendor's names for the assembler macros and the C header."""
    files: dict[str, str] = {}
    for vendor in isa.vendors[1:]:
        files[f"{vendor}_macros.inc"] = f'.include "{isa.vendor}_macros.inc"\n'
        files[f"riscv_{vendor}.h"] = f"#include <riscv_{isa.vendor}.h>\n"
    return files


@cache
def kernel_headers(isa: Isa) -> dict[str, str]:
    """Each vendor's assembler macros and C header, which have every instruction."""
    macros = render(
        "macros.inc", isa=isa, fields=FIELDS, scalar_names=SCALAR_NAMES, float_names=FLOAT_NAMES
    )
    files = {f"{vendor}_macros.inc": macros for vendor in isa.vendors}
    return vendor_headers(isa) | files | {f"riscv_{isa.vendor}.h": intrinsics_header(isa)}


def _written_by(function: PythonFunction) -> str:
    def build(folder: Path) -> frozenset[Path]:
        if not isinstance(text := function(), str):
            raise BadInputError(f"{function.file}: {function.name} must return text")
        (folder / "text").write_text(text, "utf-8")
        return function.reads

    return (cached("headers", [repr(function)], build) / "text").read_text("utf-8")


@workspace.read_once
def listed_headers() -> dict[str, str]:
    """Those that kernels.toml lists as generated."""
    return {name: _written_by(function) for name, function in catalogue().generated.items()}


def default_batch(workload: Workload) -> dict[str, str]:
    return {"default_batch.c": render("batch.c", workload=workload)} if workload.has_batch else {}


@cache
def plugin_headers(isa: Isa) -> dict[str, str]:
    """The decode table, and copies of the semantics headers that it includes."""
    copies = {name: header.text for name, header in isa.headers.items()}
    return copies | {"decode_table.hpp": render("decode_table.hpp", isa=isa)}


def runner_headers() -> dict[str, str]:
    return {"stalls.hpp": render("stalls.hpp", causes=list(stall_causes()))}


def instructions_stamp(isa: Isa) -> str:
    """Of their encodings, operands and semantics."""
    table = without_comments(plugin_headers(isa)["decode_table.hpp"], "decode_table.hpp")
    return stamp([table, *(header.code for header in isa.headers.values())])


@cache
def extras_digest(isa: Isa) -> str:
    """Of everything of ours that is compiled into gem5."""
    patterns = ("**/*.[ch]pp", "SCons*", "SnowObjects.py")
    extras = sorted(path for pattern in patterns for path in paths.GEM5_MODEL.glob(pattern))
    return stamp([*extras, *sorted(paths.HOST.glob("*.hpp")), instructions_stamp(isa)])
