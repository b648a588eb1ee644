"""The names and shapes of the intrinsics, by the RVV convention."""

from dataclasses import dataclass
from itertools import product

from snowrv.spec.isa.fields import Register
from snowrv.spec.isa.model import Instruction

_ELEN, _LEAST_VLEN = 64, 128
_LMUL_EIGHTHS = {"mf8": 1, "mf4": 2, "mf2": 4, "m1": 8, "m2": 16, "m4": 32, "m8": 64}


@dataclass(frozen=True)
class Shape:
    lmul: str
    lanes: int  # in LLVM's scalable type

    @property
    def mask_ratio(self) -> int:
        return _ELEN // self.lanes

    @property
    def registers(self) -> int:
        return max(1, _LMUL_EIGHTHS[self.lmul] // 8)


def shapes(sew: int) -> list[Shape]:
    lanes = {lmul: eighths * _ELEN // (8 * sew) for lmul, eighths in _LMUL_EIGHTHS.items()}
    return [Shape(lmul, count) for lmul, count in lanes.items() if count]


def reads_first_group(instruction: Instruction) -> bool:
    return any(source.kind == "first" for source in instruction.sources)


def first_group_shape(instruction: Instruction) -> Shape:
    """The least that holds an element group at every VLEN, whatever the result's LMUL."""
    lmul = f"m{max(1, instruction.group_bits // _LEAST_VLEN)}"
    return next(shape for shape in shapes(instruction.element_bits) if shape.lmul == lmul)


def c_type(instruction: Instruction, register: Register) -> str | None:
    """Nothing if it is the result's vector type. A 64-bit scalar is as wide as a register."""
    bits = instruction.element_bits
    return {
        "first": f"vuint{bits}{first_group_shape(instruction).lmul}_t",
        "scalar": "unsigned long" if bits == _ELEN else f"uint{bits}_t",
    }.get(register.kind)


@dataclass(frozen=True)
class Form:
    """One C function for each LMUL: an instruction with or without a mask, under one policy."""

    instruction: Instruction
    suffix: str
    masked: bool
    keeps_tail: bool
    keeps_inactive: bool

    @property
    def takes_vd(self) -> bool:
        return self.instruction.reads_destination or self.keeps_tail or self.keeps_inactive

    @property
    def policy(self) -> int:
        """As LLVM's policy operand has it."""
        return (0 if self.keeps_tail else 1) | (0 if self.keeps_inactive else 2)

    @property
    def vtype_policy(self) -> str:
        return f"{'tu' if self.keeps_tail else 'ta'}, {'mu' if self.keeps_inactive else 'ma'}"

    def name(self, lmul: str) -> str:
        function, sew = self.instruction.function, self.instruction.element_bits
        return f"__riscv_{self.instruction.vendor}_{function}_u{sew}{lmul}{self.suffix}"

    @property
    def overloaded_name(self) -> str:
        """A .vs form keeps its suffix, since at LMUL 1 it has the types of .vv."""
        function = self.instruction.function
        stem = function if reads_first_group(self.instruction) else function.rsplit("_", 1)[0]
        suffix = "" if self.suffix == "_m" else self.suffix
        return f"__riscv_{self.instruction.vendor}_{stem}{suffix}"

    def parameters(self, vector_type: str, mask_type: str, prefix: str = "") -> list[str]:
        registers = self.instruction.registers[0 if self.takes_vd else 1 :]
        typed = [(mask_type, "vm")] if self.masked else []
        typed += [(c_type(self.instruction, each) or vector_type, each.name) for each in registers]
        typed += [
            ("long" if bits.numbers[0] < 0 else "size_t", bits.name)
            for bits in self.instruction.immediates
        ]
        return [f"{kind} {prefix}{name}" for kind, name in [*typed, ("size_t", "vl")]]


def forms(instruction: Instruction) -> list[Form]:
    suffixes = ["", "_tu", *(["_m", "_tum", "_tumu", "_mu"] if instruction.spec.maskable else [])]
    return [Form(instruction, each, "m" in each, "tu" in each, "mu" in each) for each in suffixes]


def immediate_values(instruction: Instruction, most: int | None = None) -> list[dict[str, int]]:
    """Every legal choice of the immediates. One with over `most` values gives only its extremes."""
    names = [bits.name for bits in instruction.immediates]
    ranges = [bits.numbers for bits in instruction.immediates]
    chosen = [(each[0], each[-1]) if most and len(each) > most else each for each in ranges]
    return [dict(zip(names, values, strict=True)) for values in product(*chosen)]


def record(instruction: Instruction) -> str:
    """Its name in TableGen."""
    return f"{instruction.vendor}_{instruction.function}".upper()


def intrinsic(instruction: Instruction) -> str:
    return f"llvm.riscv.{instruction.vendor}.{instruction.function.replace('_', '.')}"
