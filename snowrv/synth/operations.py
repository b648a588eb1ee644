"""Turns an instruction's operands into the values on its unit's ports."""

from collections.abc import Iterator, Mapping, Sequence

from snowrv.build.logic.calls import SEW_PORT, inputs_of
from snowrv.spec.isa.fields import FIELDS
from snowrv.spec.isa.model import Instruction
from snowrv.synth.gates import Operation
from snowrv.synth.units import Unit


def selection(unit: Unit, custom: Instruction) -> dict[str, int]:
    """Tells a unit that serves several instructions which one this is."""
    return {"select": 1 << unit.instructions.index(custom)} if unit.instructions[1:] else {}


def ratified_operation(
    unit: Unit,
    ports: Sequence[str],
    mnemonic: str,
    word: int,
    registers: Mapping[int, int],
    element_bytes: int,
) -> Operation:
    """`registers` has an element group of each source, by the lowest bit of its field."""
    values = {name: registers.get(bits.low, 0) for name, bits in FIELDS.items()}
    values |= {
        "bs": word >> 30,
        "uimm6": word >> 21 & 32 | word >> 15 & 31,
        "sew": max(0, element_bytes.bit_length() - 1),
        "which": unit.serves.index(mnemonic),
    }
    return {port: values[name] for port, name in zip(ports, unit.operands, strict=True)}


def custom_operations(
    unit: Unit, custom: Instruction, element_bytes: int, rows: Sequence[Sequence[int]]
) -> Iterator[Operation]:
    """`rows` have each input's bytes, group after group. The unit takes as many as it holds."""
    sews = [each.element_bits for each in custom.at_each_sew]
    choice = sews.index(8 * element_bytes) if custom.is_vector else 0
    inputs, at_once = inputs_of(custom.at_each_sew[choice]), sews[-1] // sews[choice]
    sizes = [-(-each.bits // 8) for each in inputs]
    for group in range(0, len(rows[0]) // sizes[0] if rows else 0, at_once):
        values = {
            each.port: int.from_bytes(
                row[size * group : size * (group + (at_once if each.is_vector else 1))], "little"
            )
            for each, row, size in zip(inputs, rows, sizes, strict=True)
        }
        yield values | selection(unit, custom) | ({SEW_PORT: choice} if sews[1:] else {})
