"""Twins, wiring and ratified equivalents, on functions that are made by hand."""

import pytest

from snowrv.build.selection.expressions import apply, constant, given
from snowrv.build.selection.proofs import are_equal
from snowrv.discover.candidates import Candidate, with_twins_merged
from snowrv.discover.ratified import Equivalent, equivalents
from snowrv.discover.wiring import linear_map, table_columns

X, Y = given(0, 32), given(1, 32)


def word(operator, *operands):
    return apply(
        operator, 32, *(constant(it, 32) if isinstance(it, int) else it for it in operands)
    )


def rotated(value, amount):
    return word("fshl", value, value, amount)


def scalar(*twins):
    return Candidate(twins, is_vector=False)


@pytest.mark.quick
def test_twins_share_their_adder_and_the_immediate_picks_each():
    twins = [rotated(word("add", X, Y), amount) for amount in (18, 7, 9)]
    one, other = with_twins_merged([*map(scalar, twins), scalar(word("mul", X, Y))])
    assert [each.operator for each in one.function.parts()].count("add") == 1
    assert other.twins == (word("mul", X, Y),)
    for number, twin in enumerate([twins[1], twins[2], twins[0], twins[0]]):
        assert are_equal(one.function.of([X, Y, constant(number, 2)]), twin)


@pytest.mark.quick
def test_tables_that_share_nothing_stay_apart():
    boxes = [tuple(pow(n, power, 257) % 256 for n in range(256)) for power in (3, 5)]
    twins = [scalar(apply("table", 32, X, entries=each)) for each in boxes]
    assert with_twins_merged(twins) == twins


@pytest.mark.quick
def test_a_linear_map_is_known_by_proof_and_not_by_samples():
    gray = word("xor", X, word("lshr", X, 1), 5)
    found = linear_map(gray)
    assert (found.offset, found.columns[X][:3], found.gates) == (5, (1, 3, 6), 31)
    rare = apply("select", 32, apply("eq", 1, X, constant(0x12345678, 32)), Y, gray)
    assert linear_map(rare) is None
    assert (table_columns((0, 3, 6, 5)), table_columns((0, 3, 6, 4))) == ((3, 6), None)


def test_a_ratified_instruction_is_named_for_the_whole_job_or_a_part():
    mixed = word("xor", X, rotated(X, 9), rotated(X, 17))
    assert equivalents(scalar(mixed), 32) == [Equivalent("sm3p0", "Zksh", is_whole=True)]
    assert equivalents(scalar(word("mul", mixed, Y)), 32) == [Equivalent("sm3p0", "Zksh", False)]
    assert equivalents(scalar(word("xor", X, rotated(X, 9), rotated(X, 16))), 32) == []


def test_a_ratified_vector_instruction_is_named():
    function = word("and", Y, word("xor", X, -1))
    assert equivalents(Candidate((function,), is_vector=True), 64) == [
        Equivalent("vandn.vv", "Zvkb", is_whole=True)
    ]
