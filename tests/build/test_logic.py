"""Verilog from functions: that it is right, how small it is, and what is refused."""

import re

import pytest
from common import KINDS_WORKSPACE, repeated
from functions import FIRST_LINE, random_functions, write_extension
from hypothesis import given
from hypothesis import strategies as st

from snowrv.build.logic.arithmetic import Arithmetic, resized
from snowrv.build.logic.instructions import logic_of, refusals
from snowrv.build.logic.solver import Simulation
from snowrv.spec.isa.loading import built_in_isa, load_isa
from snowrv.support import paths
from snowrv.synth.equivalence import Findings, check_units
from snowrv.synth.units import all_units, generated_twins


def own_instructions():
    return load_isa().instructions[len(built_in_isa().instructions) :]


def verilog_of(lab, source):
    write_extension(lab, source)
    (logic,) = logic_of(load_isa(), own_instructions()).values()
    assert logic.refusal == ""
    return re.sub(r"//.*", "", logic.verilog)


def signed(number, bits):
    return number - (number >> bits - 1 << bits)


def towards_zero(a, b):
    return abs(a) // abs(b) * (-1 if (a < 0) != (b < 0) else 1)


short_operands = st.integers(1, 16).flatmap(
    lambda bits: st.tuples(st.just(bits), st.integers(0, 2**bits - 1), st.booleans())
)


@pytest.mark.quick
@given(short_operands, short_operands, st.booleans())
def test_arithmetic_on_operands_of_any_width_and_sign(first, second, is_constant):
    circuit, numbers = Arithmetic(), {"a": first[1], "b": second[1]}
    a = resized(circuit.input("a", first[0]), 24, first[2])
    fixed = tuple(second[1] >> place & 1 for place in range(second[0]))
    b = resized(fixed if is_constant else circuit.input("b", second[0]), 24, second[2])
    number = Simulation(circuit, numbers).number
    x, y = number(a), number(b)
    sx, sy = signed(x, 24), signed(y, 24)
    pairs = [(circuit.add(a, b), x + y), (circuit.subtract(a, b), x - y)]
    pairs += [(circuit.multiply(a, b), x * y), ((circuit.equal(a, b),), x == y)]
    pairs += [((circuit.less(a, b),), x < y), ((circuit.less(b, a),), y < x)]
    pairs += [((circuit.less(a, b, signed=True),), sx < sy)]
    if y:
        quotient = towards_zero(sx, sy)
        pairs += zip(circuit.divide(a, b), divmod(x, y), strict=True)
        pairs += zip(circuit.divide_signed(a, b), (quotient, sx - quotient * sy), strict=True)
    assert [number(got) for got, _ in pairs] == [wanted % 2**24 for _, wanted in pairs]


@pytest.mark.parametrize("seed", [0, repeated(1), repeated(2), repeated(3)])
def test_random_functions_give_verilog_that_equals_the_compiled_ones(lab, seed):
    write_extension(lab, random_functions(seed, 8))
    assert refusals(load_isa()) == []
    units = [unit for unit in all_units().values() if not unit.is_shipped]
    assert (len(units), check_units(units)) == (8, Findings())


@pytest.mark.parametrize(
    "workspace",
    [repeated(""), KINDS_WORKSPACE, repeated(paths.ROOT / "examples/zuc")],
    ids=["ours", "kinds", "zuc"],
)
def test_each_written_unit_has_a_generated_twin_that_passes_the_bench(workspace, monkeypatch):
    monkeypatch.setenv("SNOWRV_WORKSPACE", str(workspace))
    units = [unit for unit in all_units().values() if unit.is_shipped != bool(workspace)]
    written = [unit for unit in units if unit.name in unit.serves and not unit.is_generated]
    twins = [*generated_twins(written).values()]
    assert (len(twins), check_units(twins)) == (len(written), Findings())


def test_a_linear_table_is_xors_and_another_is_a_rom(lab):
    def table(entry):
        filled = f"std::array<Word, 256> t{{}}; for (Word x = 0; x < 256; ++x) t[x] = {entry};"
        return (
            f"constexpr auto kTable = [] {{ {filled} return t; }}();\n"
            "constexpr Word look(Word rs1) { return kTable[rs1 & 255]; }"
        )

    assert "byte_table" not in verilog_of(lab, table("x << 20 ^ x << 3 ^ x ^ 5"))
    # Three bytes of each entry follow from the first.
    spread = "(x * x * x % 251) * 0x01010101"
    assert verilog_of(lab, table(spread)).count("byte_table") == 1


@pytest.mark.parametrize(
    ("body", "adders"),
    [
        ("return (rs1 & 255) + (rs2 & 15);", ["9, 2"]),
        ("return (rs1 + rs2) & 15;", ["4, 2"]),
        ("return (rs1 << 16) + (rs2 >> 16);", []),
        ("return rs1 + rs2 + (rs1 >> 3) + 7;", ["32, 4"]),
        ("return (rs1 & 0xFFFF) * (rs2 & 7);", ["19, 3"]),
    ],
)
def test_a_sum_is_only_as_wide_as_the_bits_that_matter(lab, body, adders):
    verilog = verilog_of(lab, f"constexpr Word sum(Word rs1, Word rs2) {{ {body} }}")
    assert re.findall(r"adder_tree #\((.*?)\)", verilog) == adders


def test_a_loop_that_ends_on_its_data_is_unrolled_to_its_bound(lab):
    """Only a solver can tell that clearing a byte's lowest bit ends after eight times."""
    body = "Word n = 0; for (Word x = rs1 & 255; x != 0; x &= x - 1) ++n; return n;"
    write_extension(lab, f"constexpr Word ones(Word rs1) {{ {body} }}")
    (logic,) = logic_of(load_isa(), own_instructions()).values()
    assert [each["result"] - (each["rs1"] & 255).bit_count() for each in logic.examples] == [0, 0]
    assert logic.verilog.count("adder_tree") == 7


def test_its_wires_have_the_names_and_the_lines_of_the_source(lab):
    write_extension(
        lab,
        "constexpr Word f(Word rs1, Word rs2) {\n"
        "  const Word mixed = rs1 ^ rs2;\n  return mixed & rs1;\n}",
    )
    (logic,) = logic_of(load_isa(), own_instructions()).values()
    assert "// const Word mixed = rs1 ^ rs2;\n  wire [31:0] mixed_1 = rs1 ^ rs2;" in logic.verilog


REFUSED = {
    "return rs1 << rs2 % 33;": r"shifts by 32 bits or more.* rs2 = 0x",
    "return rs1 / rs2;": "divides by zero, as with .*rs2 = 0x00000000",
    "return int(rs1) + int(rs2);": "signed number overflows",
    "return std::uint16_t(rs1) * std::uint16_t(rs2);": "signed number overflows",
    "return int(rs1) / (int(rs2) | 1);": "overflows.*rs1 = 0x80000000, rs2 = 0xffffff",
    "return kFive[rs1 & 7];": "reaches outside an array",
    "return kFive[rs1 == 0x12345678 ? 5 : 0];": "outside an array, as with rs1 = 0x12345678",
    "Word x; if (rs1 != 77) x = 1; return x + rs2;": "has no value, as with rs1 = 0x0000004d",
    "if (rs1) return rs2;": "ends without a return",
    "return rs1 ? rs1 + calls : rs2;": "hidden state",
    "if (rs1) calls = rs2; return rs1;": "hidden state",
    "return rs1 ? elsewhere(rs2) : 0;": r"calls \w*elsewhere",
    "return Word(float(rs1) * 0.5F);": "floating point",
    "while (rs1 > 3) rs1 -= 3; return rs1;": "runs more than 256 times",
    'if (rs1) asm("" : "+r"(rs2)); return rs2;': "inline assembly",
    "using V [[gnu::vector_size(4)]] = char; return Word(V(rs1) + V(rs2));": "a vector type",
    "return __builtin_clz(rs1);": "counts the zeros of 0",
}
SAFE = [
    "return rs2 < 32 ? rs1 << rs2 : 0;",
    "return rs2 ? (rs1 & 255) / rs2 : 0;",
    "return std::int16_t(rs1) * std::int16_t(rs2);",
    "return rs1 & 1 ? [](snow::Cells copy) { return ++copy[7]; }(snow::Cells{rs2}) : 0;",
    "return kFive[rs1 % 5];",
    "return rs1 < 5 ? kFive[rs1] : rs2;",
    "Word x; switch (rs1 & 1) { case 0: x = 1; break; case 1: x = rs2; } return x;",
]


def test_what_cannot_be_hardware_is_refused_at_its_line_and_all_at_once(lab):
    shared = "inline Word calls; Word elsewhere(Word); constexpr Word kFive[] = {3, 1, 4, 1, 5};\n"
    bodies = enumerate([*REFUSED, *SAFE])
    source = "".join(
        f"constexpr Word f{n}(Word rs1, Word rs2) {{ {body} }}\n" for n, body in bodies
    )
    write_extension(lab, shared + source)
    found = refusals(load_isa())
    assert len(found) == len(REFUSED), found
    for number, (line, wanted) in enumerate(zip(found, REFUSED.values(), strict=True)):
        place = f"semantics.hpp:{FIRST_LINE + 1 + number}: lab.f{number} cannot be hardware"
        assert re.search(f"{place}: .*{wanted}", line), line
