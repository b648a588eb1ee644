"""Two ways to clock the FSM, as lines for zuc_schedule.py. Each takes %x1 and %x2, and gives %w."""

from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class Order:
    """Which of the FSM's parts each other job follows. These are the ones that scheduled best."""

    output: int
    feedback: int
    hashed_bytes: tuple[int, ...] = ()


@dataclass(frozen=True, eq=False)
class Fsm:
    load: list[str]
    parts: list[list[str]]
    output: list[str]  # turns X0 in %w into W, before the parts have replaced R1 or R2
    store: list[str]
    order: Order
    hashing_order: Order


def _linear(word: str, first: int, second: int, alone: int) -> Iterator[str]:
    """Multiplies by (1 + x^first)(1 + x^second) + x^alone, modulo x^32 + 1."""
    yield f"roriw %product, %{word}, {32 - first}"
    yield f"xor %product, %product, %{word}"
    yield f"roriw %{word}, %{word}, {32 - alone}"
    yield f"xor %{word}, %{word}, %product"
    yield f"roriw %product, %product, {32 - second}"
    yield f"xor %{word}, %{word}, %product"


def _look_up(result: str, word: str) -> Iterator[str]:
    """The word's halves are still swapped. A byte load is cheaper than a shift and a mask."""
    yield f"sw %{word}, {word}_at(sp) @ {word}"
    yield f"andi %byte0, %{word}, 0xFF"
    yield f"srliw %byte3, %{word}, 24"
    for byte in (0, 3, 1, 2):
        if byte in (1, 2):
            yield f"lbu %byte{byte}, {word}_at + {byte}(sp) @ {word}"
        yield f"sh2add %entry, %byte{byte}, TABLES"
        yield f"lw %{'entry' if byte else result}, {1024 * (byte ^ 2) - 2048}(%entry)"
        if byte:
            yield f"xor %{result}, %{result}, %entry"


L1, L2 = list(_linear("u", 10, 24, 18)), list(_linear("v", 8, 14, 30))

SCALAR = Fsm(
    load=["lw %r1, fsm_at(sp)", "lw %r2, fsm_at + 4(sp)"],
    parts=[
        ["addw %w1, %r1, %x1", "xor %w2, %r2, %x2"],
        ["xor %swap, %w1, %w2", "zext.h %swap, %swap", "xor %u, %w2, %swap", "xor %v, %w1, %swap"],
        L1,
        list(_look_up("r1", "u")),
        L2,
        list(_look_up("r2", "v")),
    ],
    output=["xor %w, %w, %r1", "addw %w, %w, %r2"],
    store=["sw %r1, fsm_at(sp)", "sw %r2, fsm_at + 4(sp)"],
    order=Order(output=1, feedback=1),
    hashing_order=Order(output=1, feedback=5, hashed_bytes=(1, 4, 4, 5)),
)

# R1 is the top half of %r. One indexed load does all eight S-boxes; v1 has each byte's table.
VECTOR = Fsm(
    load=["ld %r, fsm_at(sp)"],
    parts=[
        ["slli %x1, %x1, 32", "add %both, %r, %x1", "xor %both, %both, %x2"],
        ["srli %u, %both, 16", "rori %v, %both, 48", *L1, "slli %u, %u, 32", *L2],
        [
            "add.uw %both, %v, %u",
            "vmv.s.x v2, %both @ vtype",
            "vsetivli zero, 8, e8, mf2, ta, ma @ vtype",
            "vwaddu.wv v3, v1, v2 @ vtype",
        ],
        ["vluxei16.v v4, (TABLES), v3 @ vtype", "vsetivli zero, 1, e64, m1, ta, ma @ vtype"],
        ["vmv.x.s %r, v4 @ vtype"],
    ],
    output=["srli %r1, %r, 32", "xor %w, %w, %r1", "addw %w, %w, %r"],
    store=["sd %r, fsm_at(sp)"],
    order=Order(output=3, feedback=3),
    hashing_order=Order(output=1, feedback=4, hashed_bytes=(2, 3, 3, 3)),
)
