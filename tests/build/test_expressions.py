"""The operators' meanings, and the two provers, against each other and against working on paper."""

from random import Random

import pytest

from snowrv.build.selection import operators
from snowrv.build.selection.expressions import apply, constant, given, resized
from snowrv.build.selection.polynomials import NormalForm
from snowrv.build.selection.proofs import are_equal, solver_finds_equal

pytestmark = pytest.mark.quick

BITS = 8
X, Y = given(0, 32), given(1, 32)
UNARY = ("neg", "abs", "bitreverse", *operators.COUNTS)
BINARY = (*operators.ASSOCIATIVE, *operators.SHIFTS, *operators.EXTREMES, "mul")
BINARY += (*operators.DIVISIONS, *operators.SATURATING)


@pytest.mark.parametrize(
    ("name", "operands", "result"),
    [
        ("ashr", (0x90, 2), 0xE4),
        ("lshr", (0x90, 10), 0x24),
        ("fshl", (0x12, 0x34, 4), 0x23),
        ("fshr", (0x12, 0x34, 1), 0x1A),
        ("sdiv", (0xF9, 2), 0xFD),
        ("srem", (0xF9, 2), 0xFF),
        ("urem", (0xF9, 7), 4),
        ("smin", (0x80, 1), 0x80),
        ("umin", (0x80, 1), 1),
        ("abs", (0xFB,), 5),
        ("ctlz", (0x13,), 3),
        ("cttz", (0,), 8),
        ("ctpop", (0xB7,), 6),
        ("bitreverse", (0x13,), 0xC8),
        ("sadd.sat", (100, 100), 127),
        ("ssub.sat", (0x9C, 100), 0x80),
        ("uadd.sat", (200, 100), 255),
        ("usub.sat", (3, 5), 0),
    ],
)
def test_an_operator_on_bytes(name, operands, result):
    assert apply(name, BITS, *(constant(each, BITS) for each in operands)).number == result


def random_expression(random, depth, leaves):
    if depth == 0:
        return random.choice([*leaves, *leaves, constant(random.getrandbits(BITS), BITS)])
    a, b, c = (random_expression(random, random.randrange(depth), leaves) for _ in range(3))
    return random.choice(
        [
            apply(random.choice(UNARY), BITS, a),
            *(apply(random.choice(BINARY), BITS, a, b) for _ in range(3)),
            apply(random.choice(operators.FUNNELS), BITS, a, b, c),
            apply("select", BITS, apply(random.choice(operators.COMPARISONS), 1, a, b), b, c),
            resized(resized(a, 3), BITS, random.choice(["zext", "sext"])),
            apply("table", BITS, a, entries=(*random.randbytes(8),)),
        ]
    )


@pytest.mark.parametrize("seed", range(40))
def test_both_provers_agree_with_trying_every_operand(seed):
    """A function of one byte is its table, and no other."""
    function = random_expression(Random(seed), 3, [byte := given(0, BITS)])
    entries = function.results([(*range(256),)])
    wrong = (*entries[:seed], entries[seed] ^ 4, *entries[seed + 1 :])
    for numbers, is_same in ((entries, True), (wrong, False)):
        table, form = apply("table", BITS, byte, entries=numbers), NormalForm()
        assert (form.of(function) == form.of(table)) == is_same
        assert solver_finds_equal(function, table) == is_same


@pytest.mark.parametrize("seed", range(4))
def test_different_functions_never_have_one_normal_form(seed):
    random, form, seen = Random(seed), NormalForm(), {}
    for _ in range(120):
        function = random_expression(random, 2, [given(number, BITS) for number in range(3)])
        assert seen.setdefault(form.of(function), function).samples == function.samples


def test_a_difference_that_no_sample_shows_is_found():
    rare = resized(apply("eq", 1, X, constant(0x12345678, 32)), 32)
    total, nearly = apply("add", 32, X, Y), apply("add", 32, X, Y, rare)
    assert (total.samples == nearly.samples, are_equal(total, nearly)) == (True, False)


def test_sums_and_products_are_equal_in_any_grouping():
    z = given(2, 32)
    for name in ("add", "mul"):
        left, right = (
            apply(name, 32, apply(name, 32, X, Y), z),
            apply(name, 32, apply(name, 32, z, Y), X),
        )
        assert are_equal(left, right)
