"""The ways in which the parts of one description can contradict each other."""

from collections.abc import Iterator
from itertools import combinations

from snowrv.spec.isa.descriptions import Encoding
from snowrv.spec.isa.fields import FIELDS, Bits
from snowrv.spec.isa.model import Instruction
from snowrv.spec.isa.operands import ADDRESS, LOADED, STORED
from snowrv.spec.operands import OP1_BY_FUNCT3
from snowrv.support.numbers import counted

Problem = tuple[str, str]  # the key that is at fault, and what is wrong with it

_MOST_VECTOR_IMMEDIATE_BITS = 11  # the header has a case for each value
_MOST_RESULTS = _MOST_STATE = 4  # gem5 can count the results of both, and one more


def suits(instruction: Instruction, funct3: int) -> bool:
    """In a vector instruction, funct3 tells what kind of register the vs1 field names."""
    named = {"vs1", "rs1"} & {each.name for each in instruction.sources}
    return not instruction.is_vector or named <= {OP1_BY_FUNCT3.get(funct3)}


def _of_groups(instruction: Instruction) -> Iterator[Problem]:
    size, vectors = instruction.group_size, instruction.in_place("vector", "first")
    for each in instruction.at_each_sew if size > 1 else ():
        if size.bit_count() > 1 or not 128 <= each.element_bits * size <= each.group_bits <= 2048:
            yield "elements", "an element group has from 128 to 2,048 bits, in a power of two"
            break
    if instruction.spec.maskable and (size > 1 or instruction.in_place("state")):
        yield "maskable", "an instruction with element groups or state cannot be maskable"
    is_uniform = len({each.bits for each in vectors}) == len(instruction.signatures) == 1
    has_result = any(each.is_written for each in vectors)
    if instruction.in_place("first") and not (is_uniform and has_result and vectors[0].bits <= 256):
        yield "sources", "a .vs form has one SEW, a vector result, and groups of at most 256 bits"
    if instruction.in_place("state") and (
        instruction.signatures[1:] or instruction.group_bits > 512
    ):
        yield "sources", "with state, it has one SEW, and groups of at most 512 bits"


def _of_vector(instruction: Instruction) -> Iterator[Problem]:
    if instruction.spec.width:
        yield "width", "is for scalar instructions; a vector one has elements"
    for each in instruction.operands:
        if each.place in ("memory", "address"):
            yield "sources", f"a vector instruction cannot access memory, as '{each.name}' would"
        elif each.is_register and each.is_written and each.name != "vd":
            yield "sources", f"a vector instruction cannot write {each.name}; it has only vd"
        elif each.is_register and not each.is_vector and each.name != "rs1":
            why = "its one scalar source is rs1"
            yield "sources", f"a vector instruction cannot read {each.name}; {why}"
    if sum(bits.width for bits in instruction.immediates) > _MOST_VECTOR_IMMEDIATE_BITS:
        yield "immediates", f"a vector instruction's may have {_MOST_VECTOR_IMMEDIATE_BITS} bits"
    yield from _of_groups(instruction)


def _of_scalar(instruction: Instruction) -> Iterator[Problem]:
    if instruction.spec.maskable:
        yield "maskable", "a scalar instruction has no mask"
    written = (it.integer_registers or 1 for it in instruction.registers if it.is_written)
    if sum(written) > _MOST_RESULTS:
        yield "sources", f"it may write at most {_MOST_RESULTS} registers"
    access, address = instruction.access, instruction.address
    if instruction.in_place("memory")[1:]:
        yield "sources", "it may load or store, but not both"
    elif address and not access:
        yield "sources", f"it has an {ADDRESS}, but neither '{LOADED}' nor '{STORED}'"
    elif access and not (address and address.place != "pair" and instruction.xlens):
        yield (
            "sources",
            f"an access is at rs1, or at a result named {ADDRESS}. Give that the type "
            "std::uintptr_t, or one that is as wide as the registers",
        )
    if access and instruction.spec.example:
        yield "example", "snowrv works out the example of an access; leave this out"


def _of_fields(instruction: Instruction) -> Iterator[Problem]:
    taken: list[Bits] = [*instruction.registers, *instruction.immediates]
    declared = instruction.extension.usable_immediates
    for a, b in combinations([FIELDS["vm"], *taken] if instruction.is_vector else taken, 2):
        if not a.mask & b.mask:
            continue
        if a.name == b.name:
            yield "sources", f"it returns {a.name}, so it must take that by value, as the same type"
        elif b in instruction.immediates and b.name not in declared:
            room = f"its other operands leave no {b.width} bits in a row"
            yield "immediates", f"the encoding cannot hold '{b.name}': {room}"
            return
        else:
            key = "sources" if b in instruction.registers else "immediates"
            yield key, f"'{a.name}' and '{b.name}' need the same bits; each operand has its own"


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
    example = instruction.example
    rows, immediates = example.rows, {bits.name: bits for bits in instruction.immediates}
    wanted = {each.name: each for each in instruction.sources}
    wanted |= {each.result_name: each for each in instruction.results}
    if rows.keys() != wanted.keys() or example.immediates.keys() != immediates.keys():
        names = ", ".join([*wanted, *immediates])
        yield f"the example must give exactly the sources, results and immediates: {names}"
        return
    cases = set[float]()
    for name, each in wanted.items():
        bits, length, _ = each.layout
        if not instruction.is_vector or each.place == "vector":
            cases.add(len(rows[name]) / length)
        elif len(rows[name]) != length:  # it serves every element group
            yield f"the example's {name} must have {counted(length, 'element')}"
        if any(word >> bits for word in rows[name]):
            yield f"the example's {name} has an element of more than {bits} bits"
    if len(cases) > 1 or any(count % 1 for count in cases):
        hint = (
            "; the source of a .vs form is vs2[0]" if instruction.mnemonic.endswith(".vs") else ""
        )
        yield f"the example's rows must be equally long, and hold whole groups{hint}"
    for name, value in example.immediates.items():
        if value not in immediates[name].numbers:
            yield f"the example's {name} must be {immediates[name].limits}, not {value}"


def contradictions(instruction: Instruction) -> Iterator[Problem]:
    if not instruction.sources or not instruction.results:
        yield "sources", "it must read some register, state or memory, and write some"
    if len(instruction.in_place("state")) > _MOST_STATE:
        yield "sources", f"it may name at most {_MOST_STATE} state registers"
    yield from (_of_vector if instruction.is_vector else _of_scalar)(instruction)
    yield from _of_fields(instruction)
    if instruction.spec.encoding:
        yield from _of_encoding(instruction, instruction.spec.encoding)
    if instruction.spec.example:
        yield from (("example", problem) for problem in _of_example(instruction))
