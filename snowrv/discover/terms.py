"""One operation as a term of C++, with no undefined behaviour for any operands."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from snowrv.build.selection import operators
from snowrv.build.selection.expressions import Expression
from snowrv.build.selection.operators import mask, signed

_WORD_BITS, _SMALL = 32, 4096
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
    """Its type is Word or Long."""

    text: str
    is_bare: bool = False  # whether it needs brackets as an operand
    loose_bits: int = 0  # its width, if there may be anything above that

    def __str__(self) -> str:
        return f"({self.text})" if self.is_bare else self.text

    @property
    def masked(self) -> "Term":
        bits = self.loose_bits
        return Term(f"{self} & {number_text(mask(bits))}", True) if bits else self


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
    text = str(signed(part.number, part.bits)) if is_signed and _is_small(part) else term.text
    return Term(f"{'i' if is_signed else 'u'}{part.bits}({text})")


def _is_small(part: Expression) -> bool:
    """A larger constant reads better as the bits that it has."""
    return part.is_constant and abs(signed(part.number, part.bits)) < _SMALL


def _loose(text: str, bits: int, is_bare: bool = True) -> Term:
    """Of a result that may have carried beyond its width."""
    return Term(text, is_bare, bits if bits < _WORD_BITS else 0)


def _unsigned(text: str, bits: int) -> Term:
    """Of a result whose type may be signed or narrow."""
    return _loose(f"{type_of(bits)}({text})", bits, is_bare=False)


def _sum(part: Expression, terms: Sequence[Term]) -> Term:
    """The term of a negated operand is without its sign."""
    added, subtracted = list[str](), list[str]()
    for operand, term in zip(part.operands, terms, strict=True):
        if _is_small(operand) and (number := signed(operand.number, part.bits)) < 0:
            subtracted.append(number_text(-number))
        else:
            (subtracted if operand.operator == "neg" else added).append(str(term))
    return _loose(" - ".join([" + ".join(added) or "0", *subtracted]), part.bits)


def _bitwise(part: Expression, terms: Sequence[Term]) -> Term:
    name, last = part.operator, part.operands[-1]
    if name == "xor" and len(terms) == 2 and last.is_constant and last.number == mask(part.bits):
        return _loose(f"~{terms[0]}", part.bits, is_bare=False)
    texts = [*map(str, terms)]
    varying = slice(-1 if last.is_constant else None)
    texts[varying] = sorted(
        texts[varying], key=lambda it: re.sub(r"\b\d\b", r"0\g<0>", it.lstrip("("))
    )
    loose_bits = (min if name == "and" else max)(each.loose_bits for each in terms)
    return Term(f" {_INFIX[name]} ".join(texts), True, loose_bits)


def _shift(part: Expression, terms: Sequence[Term]) -> Term:
    name, bits, (first, *_, last) = part.operator, part.bits, part.operands
    amount = str(last.number % bits) if last.is_constant else f"({terms[-1]} % {bits})"
    if name == "ashr":
        return _unsigned(f"{_exact(first, terms[0], True)} >> {amount}", bits)
    if name == "lshr":
        return Term(f"{typed(first, terms[0].masked)} >> {amount}", True)
    if name == "shl":
        return _loose(f"{typed(first, terms[0])} << {amount}", bits)
    if first is not part.operands[1]:
        return Term(f"funnel_{name[-1]}<u{bits}>({terms[0].text}, {terms[1].text}, {amount})")
    rotated = f"std::rot{name[-1]}({_exact(first, terms[0]).text}, {amount})"
    return Term(rotated if bits >= _WORD_BITS else f"Word({rotated})")


def _cast(part: Expression, term: Term) -> Term:
    name, (operand,), kind = part.operator, part.operands, type_of(part.bits)
    if name == "sext" and operand.bits > 1:
        return _unsigned(_exact(operand, term, True).text, part.bits)
    term = term if name == "trunc" else term.masked
    term = term if kind == type_of(operand.bits) else Term(f"{kind}({term.text})")
    if name == "sext":
        return _loose(f"-{term}", part.bits)
    return _loose(term.text, part.bits, term.is_bare) if name == "trunc" else term


def _comparison(part: Expression, terms: Sequence[Term]) -> Term:
    symbol, is_signed = _INFIX[part.operator], part.operator[0] == "s"
    pairs = zip(part.operands, terms, strict=True)
    a, b = (_exact(it, term, True) if is_signed else term.masked for it, term in pairs)
    is_reversed = part.operands[0].is_constant
    return Term(
        f"Word({b} {symbol.replace('<', '>')} {a})" if is_reversed else f"Word({a} {symbol} {b})"
    )


def _other(part: Expression, terms: Sequence[Term]) -> Term:
    """One that may take its operands as signed."""
    name, bits = part.operator, part.bits
    is_signed = name[0] == "s" or name == "abs"
    exact = [_exact(*pair, is_signed) for pair in zip(part.operands, terms, strict=True)]
    if name == "abs":
        return _loose(f"{exact[0]} < 0 ? -{terms[0]} : {terms[0]}", bits)
    if name in _CALLS:
        text, is_bare = f"{_CALLS[name]}({', '.join(each.text for each in exact)})", False
    else:
        text, is_bare = f"{exact[0]} {_INFIX[name]} {exact[1]}", True
    if is_signed:
        return _unsigned(text, bits)
    has_type = bits >= _WORD_BITS and name not in operators.COUNTS
    return Term(text, is_bare) if has_type else Term(f"{type_of(bits)}({text})")


def _select(part: Expression, terms: Sequence[Term]) -> Term:
    condition, a, b = terms[0].masked, *map(typed, part.operands[1:], terms[1:])
    is_comparison = part.operands[0].operator in operators.COMPARISONS
    test = condition.text.removeprefix("Word") if is_comparison else str(condition)
    return Term(f"{test} ? {a} : {b}", True, max(a.loose_bits, b.loose_bits))


def term_for(part: Expression, terms: Sequence[Term]) -> Term:
    name = part.operator
    if name in operators.CASTS:
        return _cast(part, terms[0])
    if name in ("neg", "mul"):
        return _loose(f"-{terms[0]}" if name == "neg" else f"{terms[0]} * {terms[1]}", part.bits)
    writers = dict.fromkeys(operators.ASSOCIATIVE, _bitwise) | {"add": _sum, "select": _select}
    writers |= dict.fromkeys((*operators.SHIFTS, *operators.FUNNELS), _shift)
    writers |= dict.fromkeys(operators.COMPARISONS, _comparison)
    return writers.get(name, _other)(part, terms)
