"""The forms that cannot be, each refused at its function with the reason."""

import subprocess

import pytest
from common import edit
from functions import FIRST_LINE, write_extension

from snowrv.build.generate.headers import kernel_headers
from snowrv.build.logic.instructions import refusals
from snowrv.errors import BadInputError
from snowrv.spec.isa.loading import load_isa
from snowrv.support.files import write_files

ADDRESS = "std::uintptr_t"


def with_state(lab, source, name, state="{sum: 32}"):
    folder = write_extension(lab, source, [name])
    edit(folder / "extension.yaml", "instructions:", f"state: {state}\ninstructions:")
    return folder


@pytest.mark.quick
@pytest.mark.parametrize(
    ("signature", "message"),
    [
        ("Word f(Word rs1, Word rs2, Word rs3, int uimm3)", "cannot hold 'uimm3': .* no 3 bits"),
        ("Word f(Word& rd, Word rs1)", "it returns rd, so it must take that by value"),
        ("float f(Word rd)", "'rd' and 'frd' need the same bits"),
        ("Word f(float rs1)", "must be named frs1"),
        ("void f(Word rs1)", "write some"),
        ("void f(std::uint8_t& rs1)", "its rs1 has 8 bits"),
        ("Word f(Word rs1, int& uimm3)", "cannot write uimm3"),
        ("Word f(std::uint64_t sum)", "64 bits, and that state register 32"),
        ("Word f(Word rs2, Word loaded)", "an access is at rs1"),
        (f"void f({ADDRESS} rs1, Word stored)", "must be a reference"),
        (f"void f({ADDRESS} rs1, Word loaded, Word& stored)", "not both"),
        (f"void f({ADDRESS} rs1, {ADDRESS}& address)", "neither 'loaded' nor 'stored'"),
        ("Word f(Word vs2, Word loaded)", "cannot access memory"),
        ("Word f(Word& vs2)", "cannot write vs2"),
        ("Word f(snow::Group128 vs2)", "its result's 32 bits or its 1 elements"),
        ("std::array<Word, 128> f(const std::array<Word, 128>& vs2)", "to 2,048 bits"),
        ("std::array<Word, 5> f(const std::array<Word, 5>& vs2)", "a power of two"),
    ],
)
def test_a_function_that_can_be_no_instruction(lab, signature, message):
    with_state(lab, f"constexpr {signature} {{ }}", "f")
    with pytest.raises(BadInputError, match=f"semantics.hpp:{FIRST_LINE}: lab.f: .*{message}"):
        load_isa()


@pytest.mark.quick
@pytest.mark.parametrize(
    ("state", "message"),
    [
        ("{sum: 48}", "a multiple of 32"),
        ("{sum: 2048}", "from 32 to 1024"),
        ("{rs1: 32}", "already names an operand"),
        ("{my_sum: 32}", "lower-case letters and digits"),
        (f"{{{', '.join(f's{n}: 32' for n in range(9))}}}", "may have 8 state registers"),
    ],
)
def test_state_that_cannot_be_declared(lab, state, message):
    with_state(lab, "constexpr Word f(Word rs1) { return rs1; }", "f", state)
    with pytest.raises(BadInputError, match=message):
        load_isa()


@pytest.mark.quick
def test_a_description_may_choose_among_a_templates_sews(lab):
    source = (
        "template <std::signed_integral E> constexpr snowrv::Wide<E> f_v(E vs2) { return vs2; }"
    )
    (write_extension(lab, source) / "f.v.yaml").write_text("format: 1\nsews: [32, 16]\n")
    signatures = load_isa().instruction("lab.f").signatures
    assert [each.argument for each in signatures] == ["std::int16_t", "std::int32_t"]
    assert [each.returned.bits for each in signatures] == [32, 64]


def test_an_address_cannot_wait_for_its_own_load(lab):
    write_extension(
        lab,
        f"constexpr void chase({ADDRESS}& rs1, Word loaded) {{ rs1 += loaded; }}\n"
        "constexpr void at(Word rs1, Word loaded, Word& address) { address = rs1 ^ loaded; }",
    )
    found = [line.rpartition(": ")[2] for line in refusals(load_isa())]
    assert found == [f"its {name} depends on what it loads" for name in ("rs1", "address")]


@pytest.mark.usefixtures("with_kinds")
@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("form.fly a0, x10, a1", "its results rd and rs1 overlap"),
        ("form.twin a1, a2, a3", "rd is a pair, and must be an even register"),
        ("form.sign fa0, a1, fa2", "frs1 must be one of f0 to f31"),
    ],
)
def test_the_assembler_refuses_reserved_registers(line, message, tmp_path):
    write_files(
        tmp_path, kernel_headers(load_isa()) | {"a.s": f'.include "form_macros.inc"\n{line}\n'}
    )
    command = ["riscv64-unknown-elf-as", "a.s"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert message in done.stderr
