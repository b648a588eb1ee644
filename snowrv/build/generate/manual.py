"""The ISA manual: a Markdown page for each extension, with encoding diagrams."""

import json
from itertools import pairwise

import wavedrom

from snowrv.build.generate.render import NOTICE, render
from snowrv.spec.core_files import load_core, shipped_cores
from snowrv.spec.isa.model import FIELDS, STEPS, Instruction, Isa
from snowrv.spec.isa.semantics import operation_source


def encoding_cells(instruction: Instruction) -> list[dict[str, object]]:
    """From bit 0 up: each one's `bits`, its `name` or fixed digits, and those digits' `attr`."""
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
    return cells


def _diagram(instruction: Instruction) -> str:
    config = {"bits": 32, "lanes": 1, "hspace": 900, "vspace": 70, "fontsize": 12}
    drawing = wavedrom.render(json.dumps({"reg": encoding_cells(instruction), "config": config}))
    drawing["style"] = "background: white"  # for pages with a dark theme
    return f"<!-- {NOTICE} -->\n{drawing.tostring()}\n"


def manual_pages(isa: Isa, beside_the_docs: bool = True) -> dict[str, str]:
    cores = [load_core(name) for name in shipped_cores()]
    operations = {
        instruction.mnemonic: operation_source(isa, instruction) for instruction in isa.instructions
    }
    pages = {
        "README.md": render(
            "manual_index.md", isa=isa, cores=cores, steps=STEPS, linked=beside_the_docs
        )
    }
    for extension in isa.extensions:
        members = [member for member in isa.instructions if member.extension is extension]
        pages[f"{extension.name.lower()}.md"] = render(
            "manual_extension.md", extension=extension, members=members, operations=operations
        )
    return pages | {
        f"encodings/{instruction.mnemonic}.svg": _diagram(instruction)
        for instruction in isa.instructions
    }
