"""The unrolled clocks of software/clocks.S, which names the other registers and the frame's fields.

Sixteen clocks are unrolled, so the LFSR is a ring of registers that never shifts. X1, X2 and X3 are
one sequence at three delays. Stores of half cells build it in a ring in memory, and X0 likewise.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache

from zuc_fsm import SCALAR, VECTOR, Fsm
from zuc_schedule import scheduled

CELLS = [*(f"s{number}" for number in range(12)), "t4", "t5", "t6", "ra"]
TEMPORARIES = ["a6", "a7", "t0", "t1", "t2", "t3"]
RING = len(CELLS)

Output = Callable[[int], Iterable[str]]  # the lines that use W at a clock


def _cell(index: int) -> str:
    return CELLS[index % RING]


def _halves(index: int, size: int = 4, offset: int = 0) -> str:
    """The place of that clock's X3. From clock 33, each two are a number with the first on top."""
    offset += 4 * ((index - 1) % RING ^ 1)
    places = " ".join(f"half{at}" for at in range(offset, offset + size, 2))
    return f"halves_at + {offset}(sp) @ {places}"


def _split(t: int, tap: int) -> Iterator[str]:
    """Stores a cell's halves where the bit reorganisation will want them."""
    index = t + tap
    cell, now, then = _cell(index), index % 2, (index + 1) % 2
    yield f"srli %high, {cell}, 15"
    if tap >= 15:
        yield f"sh %high, x0_at + {4 * now + 2}(sp) @ x0_high{now}"
    if tap >= 14:
        yield f"sh {cell}, x0_at + {4 * then}(sp) @ x0_low{then}"
    if tap >= 2:
        yield f"sh {cell}, {_halves(index - 2, size=2, offset=2)}"
    yield f"sh %high, {_halves(index, size=2)}"


def _feedback(t: int, initial: bool) -> Iterator[str]:
    """The sum has 53 bits. RECIPROCAL is a little short, so the remainder is 1 to PRIME."""
    s0 = _cell(t)
    yield f"sh1add %sum, {_cell(t + 10)}, {_cell(t + 4)}"
    yield f"sh3add %sum, %sum, {_cell(t + 13)}"
    yield f"sh2add %sum, %sum, {_cell(t + 15)}"
    yield "slli %sum, %sum, 7"
    yield f"add %sum, %sum, {s0}"
    yield "slli %sum, %sum, 8"
    yield f"add {s0}, {s0}, %sum"
    if initial:
        yield f"add {s0}, {s0}, HELD"
    yield f"mulhu %quotient, {s0}, RECIPROCAL"
    yield f"add {s0}, {s0}, %quotient"
    yield f"and {s0}, {s0}, PRIME"


def _feed_back(_: int) -> Iterator[str]:
    yield "srliw HELD, %w, 1"


def _keystream(t: int) -> Iterator[str]:
    yield f"lw %x3, {_halves(t)}"
    yield "xor %z, %w, %x3"


def _hold(t: int) -> Iterator[str]:
    yield from _keystream(t)
    yield "slli HELD, %z, 32"


def _store(t: int) -> Iterator[str]:
    yield from _keystream(t)
    yield "sw %z, 0(TEXT) @ text"
    yield "addi TEXT, TEXT, 4"
    yield "beq TEXT, HELD, 9f @ text"


def _encrypt(t: int) -> Iterator[str]:
    if t % 2:
        yield "slli HELD, %w, 32"
        return
    text = f"{4 * ((t - 2) % RING)}(TEXT)"
    yield "add.uw %z, %w, HELD"
    yield f"ld %x3, {_halves(t, size=8)}"
    yield "xor %z, %z, %x3"
    yield "rev8 %z, %z"
    yield f"ld %text, {text}"
    yield "xor %z, %z, %text"
    yield f"sd %z, {text}"


def _extend_window(t: int) -> Iterator[str]:
    yield from _keystream(t)
    yield "add.uw HELD, %z, HELD"


def _hash_byte(offset: int) -> Iterator[str]:
    """HELD is the keystream from this byte of the message on."""
    yield f"lbu %bucket, {offset}(TEXT)"
    yield "sh3add %bucket, %bucket, STATE"
    yield "ld %sum, ZUC_SUMS_AT(%bucket) @ buckets"
    yield "xor %sum, %sum, HELD"
    yield "sd %sum, ZUC_SUMS_AT(%bucket) @ buckets"
    yield "slli HELD, HELD, 8"


def _multiply(t: int) -> Iterator[str]:
    """The hash by carry-less multiplies, of a message whose bytes have their bits reversed."""
    word = (t - 2) % RING
    yield from _extend_window(t)
    yield f"lwu %message, {4 * word}(TEXT)"
    yield f"clmul %{'term' if word else 'total'}, HELD, %message"
    yield "slli HELD, HELD, 32"
    if word:
        yield "xor %total, %total, %term"
    if word == RING - 1:
        yield "ld %state, state_at(sp)"
        yield "ld %sum, ZUC_SUMS_AT(%state)"
        yield "xor %sum, %sum, %total"
        yield "sd %sum, ZUC_SUMS_AT(%state)"


def _output(fsm: Fsm, t: int, output: Output | None) -> Iterator[str]:
    """The newest cell completes X0, and then takes the place of a used X3."""
    *early, overwriting_x3 = _split(t, 15)
    yield from early
    if output:
        newest = (t + 15) % 2
        yield f"lw %w, x0_at + {4 * newest}(sp) @ x0_high{newest} x0_low{newest}"
        yield from fsm.output
        yield from output(t)
    yield overwriting_x3


def _clock(fsm: Fsm, t: int, output: Output | None) -> Iterator[str]:
    order = fsm.hashing_order if output is _extend_window else fsm.order
    yield f"lwu %x1, {_halves(t + 9)}"
    yield f"lwu %x2, {_halves(t + 5)}"
    for number, part in enumerate(fsm.parts):
        yield from part
        if order.output == number:
            yield from _output(fsm, t, output)
        for byte, place in enumerate(order.hashed_bytes):
            if place == number:
                yield from _hash_byte(4 * ((t - 2) % RING) + byte)
        if order.feedback == number:
            yield from _feedback(t, initial=output is _feed_back)


def _macro(name: str, lines: list[str], registers: list[str]) -> str:
    return f".macro {name}\n{scheduled(lines, registers)}.endm\n"


def _split_cells(name: str, t: int) -> str:
    return _macro(name, [line for tap in range(15) for line in _split(t, tap)], TEMPORARIES)


@cache
def _clocks(name: str, fsm: Fsm, first: int, *outputs: Output | None) -> str:
    lines = [line for t, output in enumerate(outputs, first) for line in _clock(fsm, t, output)]
    spare = [] if _extend_window in outputs else ["STATE"]  # only the buckets need it
    return _macro(name, fsm.load + lines + fsm.store, TEMPORARIES + spare)


def _kernel(fsm: Fsm, block: Output) -> str:
    """Clock 32 is discarded. EIA3 also needs clock 33's word before it can hash."""
    leading: list[Output | None] = [None] if block is _encrypt else [None, _hold]
    start = 32 + len(leading)
    return (
        _split_cells("split_initial_cells", 0)
        + _clocks("initial_clocks", fsm, 0, *[_feed_back] * RING)
        + _clocks("leading_clocks", fsm, 32, *leading)
        + _split_cells("split_cells", start)
        + _clocks("block_clocks", fsm, start, *[block] * RING)
        + _clocks("word_clocks", fsm, start, *[_store] * RING)
    )


def macros() -> str:
    return (
        f"#define CELLS {', '.join(CELLS)}\n"
        f"#if defined(ZUC_MULTIPLIES)\n{_kernel(VECTOR, _multiply)}"
        f"#elif defined(ZUC_HASHES) && defined(__riscv_vector)\n{_kernel(VECTOR, _extend_window)}"
        f"#elif defined(ZUC_HASHES)\n{_kernel(SCALAR, _extend_window)}"
        f"#elif defined(__riscv_vector)\n{_kernel(VECTOR, _encrypt)}"
        f"#else\n{_kernel(SCALAR, _encrypt)}"
        "#endif\n"
    )
