"""An expression as the few statements of C++ that a person would write for it."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import count

from snowrv.build.selection import operators
from snowrv.build.selection.expressions import Expression, Numbers, from_leaves
from snowrv.build.selection.operators import INPUT, PICK, TABLE
from snowrv.discover.constants import Constants
from snowrv.discover.terms import Term, number_text, term_for, type_of, typed
from snowrv.discover.wiring import matrix_of, table_columns

_LONGEST_TERM = 56  # in characters; a longer one gets a name
_NOUNS = {"add": "sum", "mul": "product", "neg": "negative", "and": "masked", "or": "joined"}
_NOUNS |= {"xor": "mixed", TABLE: "entry", "select": "chosen", PICK: "picked", "trunc": "low"}
_NOUNS |= dict.fromkeys(operators.SHIFTS, "shifted") | dict.fromkeys(operators.FUNNELS, "rotated")
_NOUNS |= dict.fromkeys(operators.COMPARISONS, "holds") | {"sext": "extended"}


def _written_operands(part: Expression) -> Sequence[Expression]:
    """A sum takes its terms' minus signs into its own."""
    if matrix := matrix_of(part):
        return [*matrix.columns]
    is_sum = part.operator == "add"
    return [it.operands[0] if is_sum and it.operator == "neg" else it for it in part.operands]


class Writer:
    def __init__(
        self,
        parameters: Sequence[str],
        constants: Constants,
        has_name: Callable[[Expression], bool] = lambda _: False,
    ) -> None:
        """`has_name` says which parts get a statement of their own, besides those that need one."""
        self._parameters, self._constants, self._has_name = parameters, constants, has_name
        self.statements: dict[str, tuple[str, str]] = {}  # each name's type and value

    def _mapped(self, term: Term, columns: Numbers, bits: int, stem: str) -> str:
        kind = type_of(bits)
        sources = [[n for n, it in enumerate(columns) if it >> at & 1] for at in range(bits)]
        if all(len(each) == 1 for each in sources):
            places = self._constants.name("int", tuple(each[0] for each in sources), "places")
            return f"permuted<{kind}>({term.text}, {places})"
        return f"linear({term.text}, {self._constants.name(kind, columns, stem)})"

    def _look_up(self, part: Expression, index: Term) -> Term:
        constants, entries = self._constants, part.entries
        if columns := table_columns(entries):
            return Term(self._mapped(index, columns, part.bits, constants.stem(entries, "columns")))
        name = constants.name(type_of(part.bits), entries, constants.stem(entries, "table"))
        is_inside = part.operands[0].possible < len(entries)
        return Term(f"{name}[{index.text if is_inside else f'{index} % {len(entries)}'}]")

    def _term(self, part: Expression, terms: Sequence[Term]) -> Term:
        if matrix := matrix_of(part):
            pairs = zip(terms, matrix.columns.values(), strict=True)
            texts = [self._mapped(*each, part.bits, "columns") for each in pairs]
            texts += [number_text(matrix.offset)] if matrix.offset else []
            return Term(" ^ ".join(texts), len(texts) > 1)
        if part.operator == PICK:
            choices = ", ".join(texts := [each.masked.text for each in terms[1:]])
            choices = "\n    " + ",\n    ".join(texts) if choices[_LONGEST_TERM:] else choices
            array = f"std::array<{type_of(part.bits)}, {len(terms) - 1}>"
            return Term(f"{array}{{{choices}}}[{terms[0]}]")
        return self._look_up(part, terms[0].masked) if part.entries else term_for(part, terms)

    def _named(self, part: Expression, term: Term) -> Term:
        noun = _NOUNS.get(part.operator, "value")
        names = (f"{noun}{number if number > 1 else ''}" for number in count(1))
        name = next(each for each in names if each not in self.statements)
        self.statements[name] = type_of(part.bits), term.masked.text
        return Term(name)

    def result(self, function: Expression) -> str:
        parts = [*from_leaves(function, _written_operands)]
        uses = Counter(it for each in parts for it in dict.fromkeys(_written_operands(each)))
        terms: dict[Expression, Term] = {}
        for part in parts:
            if part.operator == INPUT:
                name = self._parameters[part.number]
                terms[part] = Term(f"Word({name})" if part.bits in (8, 16) else name)
            elif part.is_constant:
                terms[part] = Term(number_text(part.number))
            else:
                term = self._term(part, [terms[each] for each in _written_operands(part)])
                is_wanted = (
                    uses[part] > 1
                    or part.operator == PICK
                    or term.text[_LONGEST_TERM:]
                    or self._has_name(part)
                )
                is_new = part is not function and not term.masked.text.isidentifier()
                terms[part] = self._named(part, term) if is_wanted and is_new else term
        result = typed(function, terms[function].masked).text
        return self.statements.pop(result)[1] if result in self.statements else result
