"""An expression as the few statements of C++ that a person would write for it."""

from collections import Counter
from collections.abc import Container, Sequence
from typing import NamedTuple

from snowrv.build.selection import operators
from snowrv.build.selection.expressions import Expression, Numbers, from_leaves
from snowrv.build.selection.operators import INPUT, PICK, TABLE
from snowrv.discover.constants import Constants
from snowrv.discover.terms import Term, number_text, term_for, type_of, typed
from snowrv.discover.wiring import matrix_of, table_columns
from snowrv.support.labels import free_label

_LONGEST_TERM = 56  # in characters; a longer one gets a name
_NOUNS = {"add": "sum", "mul": "product", "neg": "negative", "and": "masked", "or": "joined"}
_NOUNS |= {"xor": "mixed", TABLE: "entry", "select": "chosen", PICK: "picked", "trunc": "low"}
_NOUNS |= dict.fromkeys(operators.SHIFTS, "shifted") | dict.fromkeys(operators.FUNNELS, "rotated")
_NOUNS |= dict.fromkeys(operators.COMPARISONS, "holds") | {"sext": "extended"}


class Statement(NamedTuple):
    name: str
    type: str
    text: str


def _written_operands(part: Expression) -> Sequence[Expression]:
    """A sum takes its terms' minus signs into its own."""
    if matrix := matrix_of(part):
        return [*matrix.columns]
    is_sum = part.operator == "add"
    return [it.operands[0] if is_sum and it.operator == "neg" else it for it in part.operands]


class Writer:
    def __init__(self, parameters: Sequence[str], constants: Constants) -> None:
        self._parameters, self._constants = parameters, constants
        self._names: dict[Expression, str] = {}  # a part keeps its name if it is written again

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

    def _name(self, part: Expression) -> str:
        name = free_label(_NOUNS.get(part.operator, "value"), self._names.values())
        return self._names.setdefault(part, name)

    def statements(
        self, function: Expression, named: Container[Expression] = ()
    ) -> list[Statement]:
        """The last is the result. A part has its own if it is long, shared, or among `named`."""
        parts, made = [*from_leaves(function, _written_operands)], list[Statement]()
        uses = Counter(it for each in parts for it in dict.fromkeys(_written_operands(each)))
        terms: dict[Expression, Term] = {}
        for part in parts:
            if part.operator == INPUT:
                name = self._parameters[part.number]
                terms[part] = Term(f"Word({name})" if part.bits in (8, 16) else name)
            elif part.is_constant:
                terms[part] = Term(number_text(part.number))
            else:
                terms[part] = self._term(part, [terms[each] for each in _written_operands(part)])
                text = terms[part].masked.text
                is_wanted = uses[part] > 1 or part.operator == PICK or text[_LONGEST_TERM:]
                if (
                    (is_wanted or part in named)
                    and part is not function
                    and not text.isidentifier()
                ):
                    made.append(Statement(self._name(part), type_of(part.bits), text))
                    terms[part] = Term(made[-1].name)
        result = typed(function, terms[function].masked).text
        result = made.pop().text if made and made[-1].name == result else result
        return [*made, Statement("result", type_of(function.bits), result)]
