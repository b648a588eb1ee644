"""Which of a program's code a test has not reached, and which sizes might reach it."""

from collections.abc import Collection

from snowrv.build.program import Program

_PADDING = (0x00000013, 0x0001, 0x0000)  # nop, c.nop, and the zeros of a trap
_LUI, _WITH_IMMEDIATE = 0x37, (0x0013, 0x2013, 0x3013, 0x001B)  # addi, slti, sltiu and addiw
_LARGEST_SIZE = 1 << 16


def _instruction_at(program: Program, address: int) -> tuple[int, int]:
    """Its bits, and its length."""
    word = program.word_at(address)
    return (word, 4) if word & 3 == 3 else (word & 0xFFFF, 2)


def unreached(program: Program, reached: Collection[int]) -> list[int]:
    """Where each run of unreached code starts, within the functions that were entered."""
    starts = []
    for last in sorted(reached):
        address = last + _instruction_at(program, last)[1]
        while address in program.text and address not in reached:
            bits, length = _instruction_at(program, address)
            if bits not in _PADDING:
                if program.function_at(address) is program.function_at(last):
                    starts.append(address)
                break
            address += length
    return starts


def constants_in(program: Program, reached: Collection[int]) -> list[int]:
    """Sizes at and just past each number that the code may compare a length with."""
    constants, upper = set(), dict[int, int]()
    for address in sorted(reached):
        bits, length = _instruction_at(program, address)
        destination, source = bits >> 7 & 31, bits >> 15 & 31
        if bits & 0x7F == _LUI or (length == 2 and bits & 0xE003 == 0x6001):
            upper[destination] = bits & ~0xFFF if length == 4 else (bits >> 2 & 31) << 12
            constants.add(upper[destination])
        elif bits & 0x707F in _WITH_IMMEDIATE and source != 2:  # not the stack pointer
            immediate = (bits >> 20 ^ 0x800) - 0x800
            constants |= {abs(immediate), upper.pop(source, 0) + immediate}
    sizes = {constant + step for constant in constants for step in (0, 1)}
    return sorted(size for size in sizes if 0 < size <= _LARGEST_SIZE)
