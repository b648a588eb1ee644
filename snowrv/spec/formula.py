"""A core file's formulas, such as "beats + 1". spike-ext/model/formula.hpp evaluates them."""

import ast
from collections.abc import Iterator

from snowrv.errors import unknown_name

VARIABLES = (
    *("beats", "elements", "fields", "sew", "lmul", "masked", "misaligned", "dlen", "cycles"),
    "latency",
)
_FUNCTIONS = ("max", "min", "log")
_OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}
_MAX_LENGTH = 200

Term = tuple[str, float]  # an operator, a variable, or "number" with its value


def _terms(node: ast.expr) -> Iterator[Term]:
    match node:
        case ast.Constant(int() | float() as number) if abs(number) <= 1e6:
            yield "number", float(number)
        case ast.Name(name):
            if name not in VARIABLES:
                raise ValueError(unknown_name("variable", name, VARIABLES))
            yield name, 0
        case ast.BinOp(left, operator, right) if type(operator) in _OPERATORS:
            yield from (*_terms(left), *_terms(right), (_OPERATORS[type(operator)], 0))
        case ast.Call(ast.Name(name), [left, right], []) if name in _FUNCTIONS:
            yield from (*_terms(left), *_terms(right), (name, 0))
        case _:
            raise ValueError(
                f"a formula cannot have '{ast.unparse(node)}'; it takes numbers up to a million, "
                "variables, + - * /, max(a, b), min(a, b) and log(a, base)"
            )


def postfix(formula: str | int) -> list[Term]:
    if len(text := str(formula).strip()) > _MAX_LENGTH:
        raise ValueError(f"a formula may have {_MAX_LENGTH} characters")
    try:
        return list(_terms(ast.parse(text, mode="eval").body))
    except SyntaxError as error:
        raise ValueError(f"'{text}' is no formula, as 'beats + 1' is") from error
