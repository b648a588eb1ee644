"""A selected instruction as inline assembly, which a stock compiler can take."""

from collections.abc import Sequence

from snowrv.build.generate.intrinsics import Shape
from snowrv.build.inline_vsetvli import MARK
from snowrv.build.selection.graph import Kind
from snowrv.build.stall_filling import SELECTED_MARK
from snowrv.spec.isa.fields import FIELDS, REGISTER_FIELDS
from snowrv.spec.isa.model import Instruction

_LEAST_VSCALE = 2  # since VLEN is at least 128
_MOST_IMMEDIATE_VL = 31
_SCRATCH = "x31"


def container(kind: Kind) -> Kind:
    """The scalable vector that holds a fixed one, since inline assembly takes no other."""
    if not kind.lanes.isdigit():
        return kind
    return Kind(kind.bits, f"vscale x {max(1, int(kind.lanes) // _LEAST_VSCALE)}")


def _shape(bits: int, lanes: str) -> Shape:
    return Shape(bits, int(container(Kind(bits, lanes)).lanes.split()[-1]))


def fits_registers(instruction: Instruction, lanes: str) -> bool:
    """Whether one register group holds each of its vectors."""
    is_whole = int(lanes.split()[-1]).bit_count() == 1
    return is_whole and _shape(instruction.group_bits, lanes).registers <= 8


def _vsetvli(instruction: Instruction, lanes: str) -> str:
    vtype = f"e{instruction.element_bits}, {_shape(instruction.element_bits, lanes).lmul}, ta, ma"
    if not lanes.isdigit():
        return f"{MARK}${{:uid}}:\\0Avsetvli {_SCRATCH}, zero, {vtype}"
    if int(lanes) <= _MOST_IMMEDIATE_VL:
        return f"{MARK}${{:uid}}:\\0Avsetivli zero, {lanes}, {vtype}"
    return f"li {_SCRATCH}, {lanes}\\0A{MARK}${{:uid}}:\\0Avsetvli zero, {_SCRATCH}, {vtype}"


def call_text(
    instruction: Instruction, immediates: Sequence[int], sources: Sequence[str], kind: Kind
) -> str:
    """Each source is a type and a value. `kind` is the result's."""
    names = (each.name for each in instruction.immediates)
    word = instruction.encode(dict(zip(names, immediates, strict=True)))
    (result,), arguments = instruction.results, list[str]()
    widths = {each.bits for each in instruction.registers if each.is_vector}
    constraints = [f"={'&' if len(widths) > 1 else ''}{'^vr' if result.is_vector else 'r'}"]
    fields = {result.low: "$0"}
    for operand, source in zip(instruction.sources, sources, strict=True):
        if operand.is_written or operand.is_vector or not source.endswith(" 0"):
            arguments.append(source)
            constraints.append("0" if operand.is_written else "^vr" if operand.is_vector else "r")
            fields.setdefault(operand.low, f"${len(arguments)}")
        else:
            fields[operand.low] = "x0"
    lows = [REGISTER_FIELDS[name].low for name in ("rd", "rs1", "rs2", "rs3")]
    form = "r4" if lows[-1] in fields else "r"
    registers = [
        fields.get(low, f"x{word >> low & 31}") for low in lows[: 4 if form == "r4" else 3]
    ]
    fixed = [(word & FIELDS[it].mask) >> FIELDS[it].low for it in ("opcode", "funct3", "funct7")]
    code = f"{SELECTED_MARK}\\0A.insn {form} {', '.join([*map(str, fixed), *registers])}"
    if kind.lanes:
        code = f"{_vsetvli(instruction, kind.lanes)}\\0A{code}"
        constraints += ["~{vl}", "~{vtype}", f"~{{{_SCRATCH}}}"]
    called = f'"{code}", "{",".join(constraints)}"({", ".join(arguments)})'
    return f"call {container(kind).integer} asm {called} nounwind memory(none)"
