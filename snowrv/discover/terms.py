"""One operation as a term of C++, with no undefined behaviour for any operands."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from snowrv.build.selection import operators
from snowrv.build.selection.expressions import Expression
from snowrv.build.selection.operators import mask, signed

_WORD_BITS = 32
_LEAST_SUBTRACTED = -4096  # a constant below this reads better as the bits that it has
_INFIX = {"xor": "^", "and": "&", "or": "|", "eq": "==", "ne": "!="} | {
    sign + name: symbol
    for sign in "us"
    for name, symbol in {"lt": "<", "le": "<=", "div": "/", "rem": "%"}.items()
}
_CALLS = {"ctpop": "std::popcount", "ctlz": "std::countl_zero", "cttz": "std::countr_zero"}
_CALLS |= {"bswap": "reversed<8>", "bitreverse": "reversed<1>"}
_CALLS |= {name: f"std::{name[1:]}" for name in operators.EXTREMES}
_ON_CONDITIONS = (
    "input",
    "constant",
    "and",
    "or",
    "xor",
    "select",
    "trunc",
    *operators.COMPARISONS,
)


@dataclass(frozen=True)
class Term:
    """Its type is Word or Long, and it has zeros above its own width."""

    text: str
    is_bare: bool = False  # whether it needs brackets as an operand

    def __str__(self) -> str:
        return f"({self.text})" if self.is_bare else self.text


def is_writable(function: Expression) -> bool:
    """Whether C++ has its types and its operators. A division needs a safe, constant divisor."""

    def is_plain(part: Expression) -> bool:
        if part.bits == 1:
            is_order = part.operator in operators.COMPARISONS and part.operands[0].bits == 1
            return part.operator in _ON_CONDITIONS and not is_order
        if part.operator in operators.DIVISIONS:
            return part.operands[1].is_constant and 0 < part.operands[1].number < mask(part.bits)
        return part.bits in (8, 16, 32, 64) and part.operator not in operators.SATURATING

    return all(map(is_plain, function.parts()))


def type_of(bits: int) -> str:
    return "Long" if bits > _WORD_BITS else "Word"


def number_text(number: int) -> str:
    return str(number) if number < 64 else f"0x{number:X}"


def typed(part: Expression, term: Term) -> Term:
    """A constant needs its type said where nothing beside it gives that."""
    return Term(f"{type_of(part.bits)}{{{term}}}") if part.is_constant else term


def _exact(part: Expression, term: Term, is_signed: bool = False) -> Term:
    """In a type of exactly its width."""
    if part.bits >= _WORD_BITS and not is_signed:
        return typed(part, term)
    return Term(f"{'i' if is_signed else 'u'}{part.bits}({term.text})")


def _narrowed(term: Term, bits: int) -> Term:
    """Of a result that may have carried beyond its width."""
    return Term(f"{term} & {number_text(mask(bits))}", True) if bits < _WORD_BITS else term


def _unsigned(text: str, bits: int) -> Term:
    """Of a result whose type may be signed or narrow."""
    return _narrowed(Term(f"{type_of(bits)}({text})"), bits)


def _sum(part: Expression, terms: Sequence[Term]) -> Term:
    """The term of a negated operand is without its sign."""
    added, subtracted = [], []
    for operand, term in zip(part.operands, terms, strict=True):
        if operand.is_constant and _LEAST_SUBTRACTED < signed(operand.number, part.bits) < 0:
            subtracted.append(number_text(-signed(operand.number, part.bits)))
        else:
            (subtracted if operand.operator == "neg" else added).append(str(term))
    return _narrowed(Term(" - ".join([" + ".join(added) or "0", *subtracted]), True), part.bits)


def _shift(part: Expression, terms: Sequence[Term]) -> Term:
    name, bits, (first, *_, last) = part.operator, part.bits, part.operands
    amount = str(last.number % bits) if last.is_constant else f"({terms[-1]} % {bits})"
    if name == "ashr":
        return _unsigned(f"{_exact(first, terms[0], True)} >> {amount}", bits)
    if name == "lshr":
        return Term(f"{typed(first, terms[0])} >> {amount}", True)
    if name == "shl":
        return _narrowed(Term(f"{typed(first, terms[0])} << {amount}", True), bits)
    if first is not part.operands[1]:
        return Term(f"funnel_{name[-1]}<u{bits}>({terms[0].text}, {terms[1].text}, {amount})")
    rotated = f"std::rot{name[-1]}({_exact(first, terms[0]).text}, {amount})"
    return Term(rotated if bits >= _WORD_BITS else f"Word({rotated})")


def _cast(part: Expression, term: Term) -> Term:
    (operand,), kind = part.operands, type_of(part.bits)
    if part.operator == "sext" and operand.bits == 1:
        return _narrowed(Term(f"-{kind}{{{term.text}}}", True), part.bits)
    if part.operator == "sext":
        return _unsigned(_exact(operand, term, True).text, part.bits)
    term = term if kind == type_of(operand.bits) else Term(f"{kind}({term.text})")
    return _narrowed(term, part.bits) if part.operator == "trunc" else term


def _other(part: Expression, terms: Sequence[Term]) -> Term:
    """One that may take its operands as signed."""
    name, bits = part.operator, part.bits
    is_signed = name[0] == "s" or name == "abs"
    exact = [_exact(*pair, is_signed) for pair in zip(part.operands, terms, strict=True)]
    if name == "abs":
        return _narrowed(Term(f"{exact[0]} < 0 ? -{terms[0]} : {terms[0]}", True), bits)
    if name in _CALLS:
        call = f"{_CALLS[name]}({', '.join(each.text for each in exact)})"
        is_word = bits >= _WORD_BITS and not is_signed and name not in operators.COUNTS
        return Term(call) if is_word else _unsigned(call, bits)
    text = f" {_INFIX[name]} ".join(map(str, exact if is_signed else terms))
    if name in operators.COMPARISONS:
        return Term(f"Word({text})")
    return _unsigned(text, bits) if is_signed else Term(text, True)


def term_for(part: Expression, terms: Sequence[Term]) -> Term:
    name, last = part.operator, part.operands[-1]
    if name in (*operators.SHIFTS, *operators.FUNNELS):
        return _shift(part, terms)
    if name in operators.CASTS:
        return _cast(part, terms[0])
    if name == "add":
        return _sum(part, terms)
    if name in ("neg", "mul"):
        text = f"-{terms[0]}" if name == "neg" else f"{terms[0]} * {terms[1]}"
        return _narrowed(Term(text, True), part.bits)
    if name == "select":
        a, b = map(typed, part.operands[1:], terms[1:])
        return Term(f"{terms[0]} ? {a} : {b}", True)
    if name not in operators.ASSOCIATIVE:
        return _other(part, terms)
    if name == "xor" and len(terms) == 2 and last.number == mask(max(_WORD_BITS, part.bits)):
        return Term(f"~{terms[0]}")
    varying = sorted(
        map(str, terms[:-1] if last.is_constant else terms),
        key=lambda it: re.sub(r"\b\d\b", r"0\g<0>", it.lstrip("(")),
    )
    return Term(f" {_INFIX[name]} ".join([*varying, *map(str, terms[len(varying) :])]), True)
