"""The files that builds include. They are made on demand, and never committed."""

from snowrv.generate.render import render
from snowrv.generate.tables import tables_header
from snowrv.isa import FIELDS, Isa


def kernel_headers(isa: Isa) -> dict[str, str]:
    return {
        "snow_macros.inc": render("snow_macros.inc", isa=isa, fields=FIELDS),
        "snow_tables.h": tables_header(),
    }


def plugin_headers(isa: Isa) -> dict[str, str]:
    return {"decode_table.hpp": render("decode_table.hpp", isa=isa, fields=FIELDS)}
