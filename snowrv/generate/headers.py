"""The files that builds include. They are made on demand, and never committed."""

import json
from functools import cache

from snowrv import paths
from snowrv.generate.llvm_patches import intrinsics_header
from snowrv.generate.render import render
from snowrv.generate.tables import tables_header
from snowrv.isa import FIELDS, Isa
from snowrv.isa.model import Header
from snowrv.toolchain.cache import digest


@cache
def kernel_headers(isa: Isa) -> dict[str, str]:
    return {
        "snow_macros.inc": render("snow_macros.inc", isa=isa, fields=FIELDS),
        "riscv_snow.h": intrinsics_header(isa),
        "snow_tables.h": tables_header(),
    }


def _copy(name: str, header: Header) -> str:
    """A compiler's messages about an extension's own header name the user's file."""
    origin = json.dumps(str(header.path), ensure_ascii=False)
    return header.text if name == header.path.name else f"#line 1 {origin}\n{header.text}"


@cache
def plugin_headers(isa: Isa) -> dict[str, str]:
    """The decode table, and copies of the semantics headers that it includes."""
    copies = {name: _copy(name, header) for name, header in isa.headers.items()}
    return copies | {"decode_table.hpp": render("decode_table.hpp", isa=isa, fields=FIELDS)}


@cache
def extras_digest(isa: Isa) -> str:
    """Of everything of ours that is compiled into gem5."""
    patterns = ("**/*.[ch]pp", "SCons*", "SnowObjects.py")
    extras = sorted(path for pattern in patterns for path in paths.GEM5_MODEL.glob(pattern))
    originals = {name: header.text for name, header in isa.headers.items()}  # wherever they lie
    return digest([*extras, *(plugin_headers(isa) | originals).values()])
