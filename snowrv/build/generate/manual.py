"""The ISA manual: a Markdown page for each extension, with diagrams of encodings and data flow."""

import json
from collections.abc import Collection, Iterator
from itertools import pairwise

import wavedrom

from snowrv.build.generate.data_flow import data_flow_diagram
from snowrv.build.generate.render import render
from snowrv.spec.core_files import load_core, shipped_cores
from snowrv.spec.isa.descriptions import STEPS
from snowrv.spec.isa.model import Instruction, Isa
from snowrv.spec.isa.operands import Operand
from snowrv.spec.isa.semantics import operation_source
from snowrv.support.files import NOTICE


def encoding_cells(instruction: Instruction) -> list[dict[str, object]]:
    """From bit 0 up: each one's `bits`, its `name` or fixed digits, and those digits' `attr`."""
    starts = {operand.low: operand for operand in instruction.encoded}
    edges = {edge for bits in instruction.encoded for edge in (bits.low, bits.low + bits.width)}
    within = sum(operand.mask - (1 << operand.low) for operand in instruction.encoded)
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


def operand_rows(instruction: Instruction) -> Iterator[tuple[Operand, str, str]]:
    """Each one's direction, and what it holds."""
    spec = instruction.spec
    for each in instruction.sources:
        direction = "in and out" if each.is_written and not each.is_returned else "in"
        place = {"pair": ", in an even register and the next", "state": ", in a state register"}
        yield each, direction, spec.sources[each.notation] + place.get(each.place, "")
    yield from ((each, "immediate", each.meaning) for each in instruction.immediates)
    for each in instruction.results:
        if each.is_returned:
            yield each, "out", spec.result
        elif not each.is_read:
            yield (
                each,
                "out",
                "where it accesses" if each.place == "address" else f"{each.bits} bits",
            )


def example_rows(instruction: Instruction, without: Collection[str] = ()) -> list[str]:
    names = [each.name for each in instruction.sources]
    names += (each.result_name for each in instruction.results)
    width, texts = max(6, *map(len, names)), instruction.example.texts
    return [f"{name:{width}} {texts[name]}" for name in names if name not in without]


def _reserved_of_vector(instruction: Instruction) -> Iterator[str]:
    sews = " or ".join(str(each.element_bits) for each in instruction.at_each_sew)
    yield f"SEW other than {sews}"
    if (size := instruction.group_size) > 1:
        bits = f"{size} × SEW" if instruction.signatures[1:] else size * instruction.element_bits
        yield f"`vl` or `vstart` not a multiple of {size}"
        yield f"LMUL × VLEN below {bits}, even when `vl` is 0"
    yield "`vd` = `v0` when masked" if instruction.spec.maskable else "masking (`vm` = 0)"
    if instruction.in_place("first"):
        yield "`vs2` within `vd`'s register group"
    if wider := [
        each.name for each in instruction.in_place("vector") if instruction.scale_of(each)
    ]:
        yield f"a group of more than 8 registers for `{wider[0]}`, whose elements are wider"
        yield "an overlap of operands of different widths that RVV does not allow"


def _reserved(instruction: Instruction) -> Iterator[str]:
    if instruction.is_vector:
        yield from _reserved_of_vector(instruction)
    yield from (f"any use on RV{xlen}" for xlen in (32, 64) if xlen not in instruction.xlens)
    yield from (f"an odd `{each.name}`, or `zero`" for each in instruction.in_place("pair"))
    if sum(each.is_written for each in instruction.registers) > 1:
        yield "two results in the same register"
    for name in ("vd", "vs2", "vs1") if instruction.is_vector else ("rd", "rs1", "rs2"):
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
            operand_rows=operand_rows,
            example_rows=example_rows,
        )
    for instruction in isa.instructions:
        pages[f"encodings/{instruction.mnemonic}.svg"] = _diagram(instruction)
        pages[f"data-flow/{instruction.mnemonic}.svg"] = data_flow_diagram(instruction)
    return pages
