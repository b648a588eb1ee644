"""The ways in which the parts of one description can contradict each other."""

from collections.abc import Iterator
from itertools import combinations

from snowrv.spec.isa.descriptions import Encoding
from snowrv.spec.isa.fields import FIELDS
from snowrv.spec.isa.model import Instruction
from snowrv.spec.operands import OP1_BY_FUNCT3
from snowrv.support.numbers import counted

Problem = tuple[str, str]  # the key that is at fault, and what is wrong with it

_MOST_VECTOR_IMMEDIATE_BITS = 11  # the header has a case for each value


def suits(instruction: Instruction, funct3: int) -> bool:
    """In a vector instruction, funct3 tells what kind of register the vs1 field names."""
    named = {"vs1", "rs1"} & instruction.spec.sources.keys()
    return not instruction.is_vector or named <= {OP1_BY_FUNCT3.get(funct3)}


def _of_vector(instruction: Instruction) -> Iterator[Problem]:
    spec = instruction.spec
    if not spec.elements:
        yield "elements", "is missing, and a vector instruction needs it: {sew: 32, group: 1}"
    if spec.width:
        yield "width", "is for scalar instructions; a vector one has elements"
    for name in sorted({"rd", "rs2"} & spec.sources.keys()):
        yield "sources", f"a vector instruction cannot read {name}; its one scalar source is rs1"
    if spec.maskable and instruction.group_size > 1:
        yield "maskable", "an element-group instruction cannot be maskable"
    if instruction.group_size > 1 and instruction.group_bits not in (128, 256):
        yield "elements", "an element group must be 128 or 256 bits wide"
    if sum(bits.width for bits in instruction.immediates) > _MOST_VECTOR_IMMEDIATE_BITS:
        yield "immediates", f"a vector instruction's may have {_MOST_VECTOR_IMMEDIATE_BITS} bits"


def _of_scalar(instruction: Instruction) -> Iterator[Problem]:
    if instruction.spec.maskable:
        yield "maskable", "a scalar instruction has no mask"


def _of_encoding(instruction: Instruction, encoding: Encoding) -> Iterator[Problem]:
    if instruction.is_vector and (encoding.funct6 is None or encoding.funct7 is not None):
        yield "encoding", "a vector instruction has funct6 and funct3"
    elif not instruction.is_vector and encoding.funct6 is not None:
        yield "encoding", "a scalar instruction has funct7 and funct3, or in the I form only funct3"
    if not suits(instruction, encoding.funct3):
        yield (
            "encoding",
            f"funct3 {encoding.funct3:#05b} is for another form: a vector-vector one, with vs1, "
            "takes 0b010; .vx, with rs1, takes 0b110; and .vi takes 0b011",
        )
    for bits in instruction.immediates:
        for name, value in encoding.fixed.items():
            if FIELDS[name].holding(value) & bits.mask:
                yield "encoding", f"the bits of '{bits.name}' must be zero in {name}"


def _of_example(instruction: Instruction) -> Iterator[str]:
    example, size = instruction.example, instruction.group_size
    rows, immediates = example.rows, {bits.name: bits for bits in instruction.immediates}
    wanted = {"result", *(source.name for source in instruction.sources)}
    if rows.keys() != wanted or example.immediates.keys() != immediates.keys():
        yield "the example must give exactly the sources and the immediates"
        return
    # These serve every element group.
    short = {"first": size, "scalar": 1} if instruction.is_vector else {}
    lengths = {each.name: short[each.kind] for each in instruction.sources if each.kind in short}
    for name, length in lengths.items():
        if len(rows[name]) != length:
            yield f"the example's {name} must have {counted(length, 'element')}"
    others = {len(row) for name, row in rows.items() if name not in lengths}
    if len(others) > 1 or len(rows["result"]) % size:
        hint = (
            "; the source of a .vs form is vs2[0]" if instruction.mnemonic.endswith(".vs") else ""
        )
        yield f"the example's rows must be equally long, and hold whole groups{hint}"
    if any(word >> instruction.element_bits for row in rows.values() for word in row):
        yield f"the example has an element of more than {instruction.element_bits} bits"
    for name, value in example.immediates.items():
        if value not in immediates[name].numbers:
            yield f"the example's {name} must be {immediates[name].limits}, not {value}"


def contradictions(instruction: Instruction) -> Iterator[Problem]:
    yield from (_of_vector if instruction.is_vector else _of_scalar)(instruction)
    taken = [*instruction.registers, *instruction.immediates]
    for a, b in combinations([*taken, FIELDS["vm"]] if instruction.is_vector else taken, 2):
        if a.mask & b.mask:
            key = "sources" if b in instruction.registers else "immediates"
            yield key, f"'{a.name}' and '{b.name}' need the same bits; each operand has its own"
    if instruction.spec.encoding:
        yield from _of_encoding(instruction, instruction.spec.encoding)
    if instruction.spec.example:
        yield from (("example", problem) for problem in _of_example(instruction))
