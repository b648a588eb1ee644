"""The names and shapes of the intrinsics, by the RVV convention."""

from dataclasses import dataclass
from itertools import product

from snowrv.spec.isa.loading import built_in_isa
from snowrv.spec.isa.model import Instruction

_ELEN = 64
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


@dataclass(frozen=True)
class Form:
    """One C function for each LMUL: an instruction with or without a mask, under one policy."""

    instruction: Instruction
    vendor: str
    suffix: str
    masked: bool
    keeps_tail: bool
    keeps_inactive: bool

    @property
    def takes_vd(self) -> bool:
        return self.instruction.reads_vd or self.keeps_tail or self.keeps_inactive

    @property
    def policy(self) -> int:
        """As LLVM's policy operand has it."""
        return (not self.keeps_tail) + 2 * (not self.keeps_inactive)

    @property
    def vtype_policy(self) -> str:
        return f"{'tu' if self.keeps_tail else 'ta'}, {'mu' if self.keeps_inactive else 'ma'}"

    def name(self, lmul: str) -> str:
        function, sew = self.instruction.function, self.instruction.spec.elements.sew
        return f"__riscv_{self.vendor}_{function}_u{sew}{lmul}{self.suffix}"

    @property
    def overloaded_name(self) -> str:
        stem = self.instruction.function.rpartition("_")[0] or self.instruction.function
        return f"__riscv_{self.vendor}_{stem}{self.suffix if self.suffix != '_m' else ''}"

    def parameters(self, vector_type: str, mask_type: str, prefix: str = "") -> list[str]:
        registers = self.instruction.registers[0 if self.takes_vd else 1 :]
        typed = [(mask_type, "vm")] if self.masked else []
        typed += [(vector_type, bits.name) for bits in registers]
        typed += [("size_t", bits.name) for bits in self.instruction.immediates]
        return [f"{kind} {prefix}{name}" for kind, name in [*typed, ("size_t", "vl")]]


def forms(instruction: Instruction, vendor: str | None = None) -> list[Form]:
    """Under its own vendor's prefix, unless another is given."""
    vendor = vendor or instruction.vendor
    suffixes = ["", "_tu", *(["_m", "_tum", "_tumu", "_mu"] if instruction.spec.maskable else [])]
    return [
        Form(
            instruction,
            vendor,
            suffix,
            "m" in suffix,
            keeps_tail="tu" in suffix,
            keeps_inactive="mu" in suffix,
        )
        for suffix in suffixes
    ]


def immediate_values(instruction: Instruction) -> list[dict[str, int]]:
    """Every legal choice of the immediates."""
    names = [bits.name for bits in instruction.immediates]
    ranges = [range(len(bits.values)) for bits in instruction.immediates]
    return [dict(zip(names, values, strict=True)) for values in product(*ranges)]


def record(instruction: Instruction) -> str:
    """Its name in TableGen."""
    return f"{built_in_isa().vendor}_{instruction.function}".upper()


def intrinsic(instruction: Instruction) -> str:
    return f"llvm.riscv.{built_in_isa().vendor}.{instruction.function.replace('_', '.')}"
