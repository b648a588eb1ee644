"""The ISA manual: a Markdown page for each extension, with diagrams of encodings and data flow."""

import json
from collections.abc import Iterator
from itertools import pairwise

import wavedrom

from snowrv.build.generate.data_flow import data_flow_diagram
from snowrv.build.generate.intrinsics import reads_first_group
from snowrv.build.generate.render import render
from snowrv.spec.core_files import load_core, shipped_cores
from snowrv.spec.isa.descriptions import STEPS
from snowrv.spec.isa.model import Instruction, Isa
from snowrv.spec.isa.semantics import operation_source
from snowrv.support.files import NOTICE


def encoding_cells(instruction: Instruction) -> list[dict[str, object]]:
    """From bit 0 up: each one's `bits`, its `name` or fixed digits, and those digits' `attr`."""
    starts = {operand.low: operand for operand in instruction.operands}
    edges = {edge for bits in instruction.operands for edge in (bits.low, bits.low + bits.width)}
    within = sum(operand.mask - (1 << operand.low) for operand in instruction.operands)
    edges |= {bits.low for bits in instruction.fields.values() if not within >> bits.low & 1} | {32}
    cells: list[dict[str, object]] = []
    for low, end in pairwise(sorted(edges)):
        if low in starts:
            cells.append({"bits": end - low, "name": starts[low].name})
            continue
        field = next(bits.name for bits in instruction.fields.values() if bits.mask >> low & 1)
        digits = f"{instruction.match >> low & ((1 << (end - low)) - 1):0{end - low}b}"
        label = instruction.extension.opcode if field == "opcode" else field
        cells.append({"bits": end - low, "name": digits, "attr": label})
    return cells


def _diagram(instruction: Instruction) -> str:
    config = {"bits": 32, "lanes": 1, "hspace": 900, "vspace": 70, "fontsize": 12}
    drawing = wavedrom.render(json.dumps({"reg": encoding_cells(instruction), "config": config}))
    drawing["style"] = "background: white"  # for pages with a dark theme
    return f"<!-- {NOTICE} -->\n{drawing.tostring()}\n"


def _reserved(instruction: Instruction) -> Iterator[str]:
    if instruction.is_vector:
        yield f"SEW other than {instruction.element_bits}"
    if instruction.group_size > 1:
        yield f"`vl` or `vstart` not a multiple of {instruction.group_size}"
        yield f"LMUL × VLEN below {instruction.group_bits}, even when `vl` is 0"
    if instruction.is_vector:
        yield "`vd` = `v0` when masked" if instruction.spec.maskable else "masking (`vm` = 0)"
    if reads_first_group(instruction):
        yield "`vs2` within `vd`'s register group"
    if instruction.least_xlen == 64:
        yield "any use on RV32"
    for name in ("vs2", "vs1") if instruction.is_vector else ("rs1", "rs2"):
        if not instruction.fields[name].mask & ~instruction.mask:
            yield f"a `{name}` field other than 0"
    for bits in instruction.immediates:
        if len(bits.numbers) < 1 << bits.width:
            yield f"`{bits.name}` above {bits.numbers[-1]}"


def manual_pages(isa: Isa, beside_the_docs: bool = True) -> dict[str, str]:
    cores = [load_core(name) for name in shipped_cores()]
    operations = {
        instruction.mnemonic: operation_source(isa, instruction) for instruction in isa.instructions
    }
    index = render("manual_index.md", isa=isa, cores=cores, steps=STEPS, linked=beside_the_docs)
    pages = {"README.md": index}
    for extension in isa.extensions:
        pages[f"{extension.name.lower()}.md"] = render(
            "manual_extension.md",
            extension=extension,
            members=isa.members(extension),
            operations=operations,
            reserved=_reserved,
        )
    for instruction in isa.instructions:
        pages[f"encodings/{instruction.mnemonic}.svg"] = _diagram(instruction)
        pages[f"data-flow/{instruction.mnemonic}.svg"] = data_flow_diagram(instruction)
    return pages
