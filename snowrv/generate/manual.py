"""The ISA manual: a Markdown page for each extension, with encoding diagrams."""

import json
import re
from itertools import pairwise

import wavedrom

from snowrv.core import load_core, shipped_cores
from snowrv.errors import BadInputError
from snowrv.generate.render import NOTICE, render
from snowrv.isa import FIELDS, STEPS, Instruction, Isa


def operation_source(isa: Isa, instruction: Instruction) -> str:
    """The instruction's function, cut from the semantics header."""
    pattern = rf"^constexpr \w+ {instruction.function}\((?:[^\n]*\}}$|.*?^\}})"
    found = re.search(pattern, isa.semantics.read_text("utf-8"), re.MULTILINE | re.DOTALL)
    if not found:
        raise BadInputError(
            f"{instruction.path}: define constexpr {instruction.function} in {isa.semantics}"
        )
    return found[0]


def _diagram(instruction: Instruction) -> str:
    starts = {operand.low: operand for operand in instruction.operands}
    edges = {edge for bits in instruction.operands for edge in (bits.low, bits.low + bits.width)}
    edges |= {bits.low for bits in FIELDS.values()} | {32}
    cells: list[dict[str, object]] = []
    for low, end in pairwise(sorted(edges)):
        if low in starts:
            cells.append({"bits": end - low, "name": starts[low].name})
            continue
        field = next(bits.name for bits in FIELDS.values() if bits.mask >> low & 1)
        digits = f"{instruction.match >> low & ((1 << (end - low)) - 1):0{end - low}b}"
        label = instruction.extension.opcode if field == "opcode" else field
        cells.append({"bits": end - low, "name": digits, "attr": label})
    config = {"bits": 32, "lanes": 1, "hspace": 900, "vspace": 70, "fontsize": 12}
    drawing = wavedrom.render(json.dumps({"reg": cells, "config": config}))
    drawing["style"] = "background: white"  # for pages with a dark theme
    return f"<!-- {NOTICE} -->\n{drawing.tostring()}\n"


def manual_pages(isa: Isa) -> dict[str, str]:
    cores = [load_core(name) for name in shipped_cores()]
    operations = {it.mnemonic: operation_source(isa, it) for it in isa.instructions}
    pages = {"README.md": render("manual_index.md", isa=isa, cores=cores, steps=STEPS)}
    for extension in isa.extensions:
        members = [it for it in isa.instructions if it.extension is extension]
        pages[f"{extension.name.lower()}.md"] = render(
            "manual_extension.md", extension=extension, members=members, operations=operations
        )
    return pages | {f"encodings/{it.mnemonic}.svg": _diagram(it) for it in isa.instructions}
