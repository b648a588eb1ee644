"""Proves that two expressions are one function."""

from collections.abc import Iterator
from functools import lru_cache

from snowrv.build.selection.expressions import Expression
from snowrv.build.selection.operators import CONSTANT, INPUT, TABLE
from snowrv.build.selection.polynomials import NormalForm

_EFFORT = 3_000_000  # of Z3's own steps, which are the same on every machine


def _look_up(entries: tuple[int, ...], bits: int, index: str, index_bits: int) -> str:
    half = len(entries) // 2
    if not half or len({*entries}) == 1:
        return f"(_ bv{entries[0]} {bits})"
    low, place = _look_up(entries[:half], bits, index, index_bits), half.bit_length() - 1
    if place >= index_bits:
        return low
    high = _look_up(entries[half:], bits, index, index_bits)
    return f"(ite (= ((_ extract {place} {place}) {index}) #b1) {high} {low})"


def _term(part: Expression, names: list[str]) -> str:
    """In SMT-LIB, for a primitive operator."""
    name, bits, joined = part.operator, part.bits, " ".join(names)
    if name == CONSTANT:
        return f"(_ bv{part.number} {bits})"
    first, width = names[0], part.operands[0].bits
    amount, zero = f"(bvurem {names[-1]} (_ bv{bits} {bits}))", f"(_ bv0 {bits})"
    if name == TABLE:
        return _look_up(part.entries, bits, first, width)
    if name in ("fshl", "fshr"):
        shift, low = ("bvshl", bits) if name == "fshl" else ("bvlshr", 0)
        both = f"({shift} (concat {first} {names[1]}) (concat {zero} {amount}))"
        return f"((_ extract {low + bits - 1} {low}) {both})"
    terms = dict.fromkeys(("shl", "lshr", "ashr"), f"(bv{name} {first} {amount})")
    terms |= dict.fromkeys(("ult", "slt"), f"(ite (bv{name} {joined}) #b1 #b0)")
    terms |= dict.fromkeys(
        ("udiv", "sdiv"), f"(ite (= {names[-1]} {zero}) {zero} (bv{name} {joined}))"
    )
    terms |= {
        "zext": f"((_ zero_extend {bits - width}) {first})",
        "sext": f"((_ sign_extend {bits - width}) {first})",
        "trunc": f"((_ extract {bits - 1} 0) {first})",
        "eq": f"(ite (= {joined}) #b1 #b0)",
        "select": f"(ite (= {first} #b1) {' '.join(names[1:])})",
    }
    return terms.get(name, f"(bv{name} {joined})")


def _difference(a: Expression, b: Expression) -> Iterator[str]:
    names: dict[Expression, str] = {}
    for part in dict.fromkeys([*a.parts(), *b.parts()]):
        names[part], kind = f"n{len(names)}", f"(_ BitVec {part.bits})"
        if part.operator == INPUT:
            yield f"(declare-const {names[part]} {kind})"
        else:
            term = _term(part, [names[each] for each in part.operands])
            yield f"(define-fun {names[part]} () {kind} {term})"
    yield f"(assert (distinct {names[a]} {names[b]}))"


def solver_finds_equal(a: Expression, b: Expression) -> bool:
    import z3  # it is slow to load, and most proofs never need it

    solver = z3.SolverFor("QF_BV", ctx=z3.Context())
    solver.set(rlimit=_EFFORT)
    solver.from_string("\n".join(_difference(a.in_primitives(), b.in_primitives())))
    return bool(solver.check() == z3.unsat)


@lru_cache(maxsize=4096)
def are_equal(a: Expression, b: Expression) -> bool:
    """Not if no proof is found."""
    if a is b or a.samples != b.samples:
        return a is b
    form = NormalForm()
    return form.of(a) == form.of(b) or solver_finds_equal(a, b)
