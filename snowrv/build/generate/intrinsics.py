"""The C names and types of the intrinsics, by the RVV convention."""

from dataclasses import dataclass, replace
from itertools import product

from snowrv.spec.isa.model import Instruction
from snowrv.spec.isa.operands import Operand

_ELEN, _LEAST_VLEN = 64, 128
_LMUL_EIGHTHS = {"mf8": 1, "mf4": 2, "mf2": 4, "m1": 8, "m2": 16, "m4": 32, "m8": 64}


@dataclass(frozen=True)
class Shape:
    """A vector type."""

    element_bits: int
    lanes: int  # in LLVM's scalable type

    @property
    def eighths(self) -> int:
        return 8 * self.lanes * self.element_bits // _ELEN

    @property
    def lmul(self) -> str:
        return next(name for name, eighths in _LMUL_EIGHTHS.items() if eighths == self.eighths)

    @property
    def mask_ratio(self) -> int | str:
        return _ELEN // self.lanes

    @property
    def registers(self) -> int:
        return max(1, self.eighths // 8)

    @property
    def suffix(self) -> str:
        return f"u{self.element_bits}{self.lmul}"

    @property
    def c_type(self) -> str:
        return f"vuint{self.element_bits}{self.lmul}_t"

    @property
    def in_llvm(self) -> str:
        return f"nxv{self.lanes}i{self.element_bits}"

    def of(self, vector: Operand) -> "Shape":
        """That operand's, when this is of SEW and LMUL. A first group's is the same for any."""
        bits = vector.layout.element_bits
        if vector.place == "first":
            return Shape(bits, max(1, vector.bits // _LEAST_VLEN) * _ELEN // bits)
        return replace(self, element_bits=bits)


class PastedShape(Shape):
    """It stands for every LMUL, in a macro whose parameters are pasted into the names."""

    @property
    def lmul(self) -> str:
        return f"##lmul{self.element_bits}##"

    @property
    def mask_ratio(self) -> str:
        return "##ratio##"


def shapes(instruction: Instruction) -> list[Shape]:
    """One for each LMUL at which its widest operand has at most eight registers."""
    most = 8 * _ELEN * instruction.group_size // instruction.group_bits
    return [Shape(instruction.element_bits, 1 << power) for power in range(most.bit_length())]


def scalar_type(operand: Operand) -> str:
    bits = operand.layout.element_bits
    if operand.place == "float":
        return "float" if bits == 32 else "double"
    if operand.place == "pair":
        return f"__riscv_pair{bits}_t"
    return "uintptr_t" if operand.layout.kind == "xlen" else f"uint{bits}_t"


def arguments(instruction: Instruction) -> list[Operand]:
    """Of a scalar intrinsic. It takes a pointer to one that the function writes by reference."""
    return [each for each in instruction.parameters if each.width]


def is_by_pointer(operand: Operand) -> bool:
    return operand.is_register and operand.is_written and not operand.is_returned


def prototype(instruction: Instruction) -> str:
    returned = instruction.signatures[-1].returned
    typed = (
        f"{scalar_type(each)}{'*' if is_by_pointer(each) else ''} {each.name}"
        if each.is_register
        else f"const int {each.name}"
        for each in arguments(instruction)
    )
    name = f"__riscv_{instruction.vendor}_{instruction.function}"
    return f"{scalar_type(returned) if returned else 'void'} {name}({', '.join(typed) or 'void'})"


@dataclass(frozen=True)
class Form:
    """One C function for each LMUL: an instruction with or without a mask, under one policy."""

    instruction: Instruction
    suffix: str
    masked: bool
    keeps_tail: bool
    keeps_inactive: bool

    @property
    def vd(self) -> Operand | None:
        return next((each for each in self.instruction.results if each.is_vector), None)

    @property
    def takes_vd(self) -> bool:
        return bool(self.vd and (self.vd.is_read or self.keeps_tail or self.keeps_inactive))

    @property
    def registers(self) -> list[Operand]:
        return [each for each in self.instruction.registers if self.takes_vd or each != self.vd]

    @property
    def policy(self) -> int:
        """As LLVM's policy operand has it."""
        return (0 if self.keeps_tail else 1) | (0 if self.keeps_inactive else 2)

    @property
    def vtype_policy(self) -> str:
        return f"{'tu' if self.keeps_tail else 'ta'}, {'mu' if self.keeps_inactive else 'ma'}"

    def result_type(self, shape: Shape) -> str:
        return shape.of(self.vd).c_type if self.vd else "void"

    def name(self, shape: Shape) -> str:
        """After the type of its result, or else of its first source."""
        typed = shape.of(self.instruction.registers[0]).suffix
        return f"__riscv_{self.instruction.vendor}_{self.instruction.function}_{typed}{self.suffix}"

    @property
    def overloaded_name(self) -> str | None:
        """A .vs form keeps its suffix, since at LMUL 1 it has the types of .vv."""
        if not any(each.is_vector for each in self.registers):
            return None
        function = self.instruction.function
        stem = function if self.instruction.in_place("first") else function.rsplit("_", 1)[0]
        suffix = "" if self.suffix == "_m" else self.suffix
        return f"__riscv_{self.instruction.vendor}_{stem}{suffix}"

    def parameters(self, shape: Shape, prefix: str = "") -> list[str]:
        """A scalar of 64 bits is as wide as a register."""
        scalar = "unsigned long" if shape.element_bits == _ELEN else f"uint{shape.element_bits}_t"
        typed = [(f"vbool{shape.mask_ratio}_t", "vm")] if self.masked else []
        typed += [
            (shape.of(it).c_type if it.is_vector else scalar, it.name) for it in self.registers
        ]
        typed += [
            ("long" if bits.numbers[0] < 0 else "size_t", bits.name)
            for bits in self.instruction.immediates
        ]
        return [f"{kind} {prefix}{name}" for kind, name in [*typed, ("size_t", "vl")]]


def forms(instruction: Instruction) -> list[Form]:
    suffixes = ["", *(["_tu"] if instruction.registers[0].is_written else [])]
    suffixes += ["_m", "_tum", "_tumu", "_mu"] if instruction.spec.maskable else []
    return [Form(instruction, each, "m" in each, "tu" in each, "mu" in each) for each in suffixes]


def immediate_values(instruction: Instruction, most: int | None = None) -> list[dict[str, int]]:
    """Every legal choice of the immediates. One with over `most` values gives only its extremes."""
    names = [bits.name for bits in instruction.immediates]
    ranges = [bits.numbers for bits in instruction.immediates]
    chosen = [(each[0], each[-1]) if most and len(each) > most else each for each in ranges]
    return [dict(zip(names, values, strict=True)) for values in product(*chosen)]
