"""An instruction in LLVM's terms: its names, its intrinsic's types, and its effects."""

from typing import NamedTuple

from snowrv.build.generate.intrinsics import Shape
from snowrv.spec.isa.model import Instruction
from snowrv.spec.isa.operands import Operand


def record(instruction: Instruction) -> str:
    """Its name in TableGen."""
    return f"{instruction.vendor}_{instruction.function}".upper()


def intrinsic(instruction: Instruction) -> str:
    return f"llvm.riscv.{instruction.vendor}.{instruction.function.replace('_', '.')}"


def has_intrinsic(instruction: Instruction) -> bool:
    """The header declares one as a C function, whose result can be only one register."""
    written = sum(each.is_written for each in instruction.registers)
    return written <= 1 and not instruction.in_place("pair")


def has_one_type(instruction: Instruction) -> bool:
    """Whether it is a pure function of like registers, as the generated tests of code expect."""
    registers = [each for each in instruction.operands if each.place != "immediate"]
    vectors = {each.layout for each in registers if each.is_vector}
    are_plain = all(each.is_vector or each.place == "integer" for each in registers)
    is_fixed = (
        all(each.layout.kind != "xlen" for each in registers) and not instruction.signatures[1:]
    )
    has_one_result = [each.is_returned for each in instruction.results] == [True]
    return are_plain and is_fixed and has_one_result and len(vectors) <= 1


class Effects(NamedTuple):
    """To LLVM, state is memory that only these intrinsics can reach."""

    reads: bool
    writes: bool
    only_state: bool

    @property
    def attributes(self) -> list[str]:
        if not self.reads:
            return ["IntrNoMem"]
        where = ["IntrInaccessibleMemOnly"] if self.only_state else []
        return where if self.writes else [*where, "IntrReadMem"]


def effects(instruction: Instruction) -> Effects:
    outside = instruction.in_place("state", "memory")
    return Effects(bool(outside), any(it.is_written for it in outside), not instruction.access)


def passed(instruction: Instruction) -> list[Operand]:
    """Its intrinsic's registers. A vector result is among them, as the passthru."""
    return [each for each in instruction.registers if each.is_read or each.is_vector]


def _overload_of(operand: Operand) -> object:
    """Operands with the same one share an overloaded type. A fixed type has none."""
    return {"vector": operand.layout.element_bits, "integer": "XLEN"}.get(operand.place)


def intrinsic_types(instruction: Instruction, masked: bool = False) -> tuple[list[str], list[str]]:
    """Of its results and of its parameters. A vector one's end with any mask, vl and a policy."""
    overloads: list[object] = []

    def overloaded(kind: object) -> str:
        if kind in overloads:
            return f"LLVMMatchType<{overloads.index(kind)}>"
        overloads.append(kind)
        return "llvm_anyint_ty" if kind == "XLEN" else "llvm_anyvector_ty"

    def of(operand: Operand) -> str:
        if operand.place == "float":
            return "llvm_float_ty" if operand.bits == 32 else "llvm_double_ty"
        if operand.place == "first":
            return f"LLVMType<{Shape(0, 0).of(operand).in_llvm}>"
        return overloaded(_overload_of(operand))

    results = [of(each) for each in instruction.registers if each.is_written]
    parameters = [*map(of, passed(instruction)), *["llvm_i32_ty"] * len(instruction.immediates)]
    parameters += ["LLVMScalarOrSameVectorWidth<0, llvm_i1_ty>"] if masked else []
    return results, parameters + [overloaded("XLEN") for _ in range(2) if instruction.is_vector]


def mangled(instruction: Instruction, shape: Shape) -> str:
    """The vector types that its intrinsic's name ends with, before XLEN's."""
    vectors = (each for each in instruction.registers if each.place == "vector")
    return ".".join(dict.fromkeys(shape.of(each).in_llvm for each in vectors))


def register_class(operand: Operand, shape: Shape | None = None) -> str:
    if operand.is_vector:
        registers = shape.of(operand).registers if shape else 1
        return "VR" if registers == 1 else f"VRM{registers}"
    return f"FPR{operand.bits}" if operand.place == "float" else "GPR"


def dag_operands(
    instruction: Instruction, shape: Shape | None = None, is_typed: bool = False
) -> list[str]:
    """Its intrinsic's registers and immediates, as a pattern or a pseudo has them."""

    def typed(operand: Operand) -> str:
        text = f"{register_class(operand, shape)}:${operand.name}"
        kind = f"f{operand.bits}" if operand.place == "float" else "XLenVT"
        kind = shape.of(operand).in_llvm if shape and operand.is_vector else kind
        return f"({kind} {text})" if is_typed else text

    immediates = (
        f"{instruction.extension.name}_{it.name}:${it.name}" for it in instruction.immediates
    )
    return [*map(typed, passed(instruction)), *immediates]
