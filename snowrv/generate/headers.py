"""The files that builds include. They are made on demand, and never committed."""

from functools import cache

from snowrv.generate.llvm_patches import intrinsics_header
from snowrv.generate.render import render
from snowrv.generate.tables import tables_header
from snowrv.isa import FIELDS, Isa


@cache
def kernel_headers(isa: Isa) -> dict[str, str]:
    return {
        "snow_macros.inc": render("snow_macros.inc", isa=isa, fields=FIELDS),
        "riscv_snow.h": intrinsics_header(isa),
        "snow_tables.h": tables_header(),
    }


def plugin_headers(isa: Isa) -> dict[str, str]:
    return {"decode_table.hpp": render("decode_table.hpp", isa=isa, fields=FIELDS)}
