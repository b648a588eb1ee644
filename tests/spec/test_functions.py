"""Instructions that are only a function: their operands, their encodings and their mistakes."""

import json
import re

import pytest
from common import edit, snowrv, succeeds
from cycles import cycles_each
from functions import FIRST_LINE, write_extension

from snowrv.errors import BadInputError, MissingToolError
from snowrv.spec.isa.loading import load_isa
from snowrv.support import workspace
from snowrv.synth.equivalence import Findings, check_units
from snowrv.synth.units import all_units

MAC = """
// Adds the product of two registers to a third.
constexpr std::uint32_t mac(std::uint32_t rd, std::uint32_t rs1, std::uint32_t rs2) {
  return rd + rs1 * rs2;
}
"""


def binary(*names):
    return "".join(
        f"constexpr Word {name}(Word rs1, Word rs2) {{ return rs1 & rs2; }}\n" for name in names
    )


def read(name):
    workspace.read_again()
    return load_isa().instruction(f"lab.{name}")


@pytest.mark.quick
@pytest.mark.parametrize(
    ("signature", "text", "bits", "group"),
    [
        ("Word f(Word rs1)", "lab.f zero, zero", 32, 1),
        ("std::int64_t f(std::int64_t rd, std::uint8_t rs2)", "lab.f zero, zero", 64, 1),
        ("Word f(Word rs1, int imm12)", "lab.f zero, zero, 0", 32, 1),
        (
            "std::uint16_t f_vx(std::uint16_t vs2, std::uint16_t rs1)",
            "lab.f.vx v0, v0, zero",
            16,
            1,
        ),
        (
            "snow::Group256 f_vv(const snow::Group256& vs2, snow::Cells vs1)",
            "lab.f.vv v0, v0, v0",
            32,
            8,
        ),
        (
            "auto f_v(std::array<std::uint8_t, 16> const &vs2) -> std::array<std::uint8_t, 16>",
            "lab.f.v v0, v0",
            8,
            16,
        ),
    ],
)
def test_the_signature_gives_the_operands(lab, signature, text, bits, group):
    name = re.search(r"(\w+)\(", signature)[1]
    write_extension(lab, f"constexpr {signature} {{ return {{}}; }}", [name])
    instruction = load_isa().instructions[-1]
    assert (instruction.text({}), instruction.element_bits) == (text, bits)
    assert instruction.group_size == group


@pytest.mark.quick
@pytest.mark.parametrize(
    ("parameters", "places"),
    [
        ("Word rs1, int uimm5", [(20, 5, 0)]),
        ("Word rs1, Word rs2, int row_uimm2, int simm3", [(25, 2, 0), (27, 3, -4)]),
        ("Word vs2, int simm5", [(15, 5, -16)]),
        ("Word vs2, Word vs1, int uimm2", [(26, 2, 0)]),
    ],
)
def test_an_immediate_gets_the_lowest_free_bits(lab, parameters, places):
    write_extension(lab, f"constexpr Word f({parameters}) {{ return 0; }}")
    assert [(bits.low, bits.width, bits.numbers[0]) for bits in read("f").immediates] == places


@pytest.mark.quick
@pytest.mark.parametrize(
    "source",
    [
        "// Adds two\n// words. It wraps.\n"
        "constexpr Word f(Word rs1, Word rs2) { return rs1 + rs2; }",
        "  /** Adds two words.\n   * It wraps. */\n  [[nodiscard]] static constexpr Word\n"
        "  f(const Word rs1,  // one {\n    const Word rs2) noexcept\n  {\n return rs1 + rs2; }",
        "typedef unsigned int Plain;\n// Not this: f(Word rs1) {\n\n"
        "/// Adds two words.\n/// It wraps.\n"
        "inline Plain f(Plain rs1, Plain rs2) { return rs1 + rs2; }",
    ],
)
def test_a_function_however_it_is_laid_out(lab, source):
    write_extension(lab, source, ["f"])
    spec = read("f").spec
    assert (spec.synopsis, spec.description) == ("Adds two words", "It wraps.")
    assert [*spec.sources] == ["rs1", "rs2"]


@pytest.mark.quick
def test_a_description_says_only_what_the_function_cannot(lab):
    folder = write_extension(lab, "constexpr Word f_v(Word vs2) { return ~vs2; }")
    (folder / "f.v.yaml").write_text("format: 1\nmaskable: true\nsynopsis: Inverts\n")
    assert read("f.v").text({}, masked=True) == "lab.f.v v0, v0, v0.t"
    assert read("f.v").spec.synopsis == "Inverts"


@pytest.mark.quick
def test_an_encoding_never_moves_and_is_never_given_again(lab):
    write_extension(lab, binary("a", "b"))
    first = {name: read(name).match for name in "ab"}
    write_extension(lab, binary("c", "b"))
    assert (read("b").match, read("c").match in first.values()) == (first["b"], False)
    write_extension(lab, binary("d", "c", "b", "a"))
    assert {name: read(name).match for name in "ab"} == first


@pytest.mark.quick
def test_operands_that_outgrow_their_encoding_are_refused_until_it_is_given_up(lab):
    folder = write_extension(lab, binary("a", "b"))
    kept = read("a").match
    edit(folder / "semantics.hpp", "b(Word rs1, Word rs2", "b(Word rs1, Word rs2, int uimm7")
    with pytest.raises(BadInputError, match=r"encodings.toml:6: lab.b cannot keep its encoding"):
        read("b")
    record = folder / "encodings.toml"
    record.write_text(re.sub(r'"lab.b".*\n', "", record.read_text()))
    assert (read("a").match, read("b").immediates[0].width) == (kept, 7)


def test_all_mistakes_come_in_one_round_and_nothing_is_recorded(lab):
    mistakes = {
        "constexpr Word a(Word x) { return x; }": "its parameter 'x' has no place",
        "constexpr Word b(Word rs2, Word rs1) { return rs1; }": "must take rs1, rs2 first",
        "constexpr std::uint8_t c(Word rs1) { return 0; }": "returns 8 bits",
        "constexpr Word d(std::uint16_t vs2, Word rs1) { return 0; }": "32 bits, and SEW is 16",
        "constexpr Word e(long double rs1) { return 0; }": "long double, has no width",
        "constexpr Word f(Word vs2, Word rs2) { return 0; }": "cannot read rs2",
        "Word g(Word rs1) { return rs1; }": "must be constexpr",
        "constexpr Word h(Word rs1, Word rs2) { return rs1 >> rs2; }": "shifts by 32 bits or more",
    }
    folder = write_extension(lab, "\n".join(mistakes), [*"abcdefgh", "absent"])
    done = snowrv("explain", "lab.a")
    for line, wanted in enumerate(mistakes.values(), FIRST_LINE):
        assert re.search(f"semantics.hpp:{line}: .*{wanted}", done.stderr), done.stderr
    assert "extension.yaml:3: define constexpr absent" in done.stderr
    assert (done.returncode, (folder / "encodings.toml").exists()) == (2, False)


def test_its_manual_has_an_example_that_spike_confirms(lab):
    vector = """using Four = snow::Group128;
    constexpr Four g_vs(Four vd, Four vs2, int simm3) { return {vd[1] + vs2[0], Word(simm3)}; }"""
    write_extension(lab, f"{MAC}{vector}")
    for name in ("lab.mac", "lab.g.vs"):
        assert "The result is the one" in succeeds("explain", name).stdout
    succeeds("generate")
    page = (lab / "build/generated/manual/xlab.md").read_text()
    rows = re.findall(r"(?m)^(?:rd|rs1|rs2|result) +(\w+)", page)
    rd, rs1, rs2, result = (int(word, 16) for word in rows[:4])
    assert (result, "Adds the product of two" in page) == ((rd + rs1 * rs2) % 2**32, True)
    assert "module lab_mac (" in (lab / "build/generated/rtl/lab_mac.v").read_text()


def test_a_function_may_have_the_name_of_a_block_or_of_a_verilog_keyword(lab):
    write_extension(lab, MAC + binary("table", "adder"))
    units = [all_units()[f"lab.{name}"] for name in ("mac", "table", "adder")]
    assert ([unit.is_generated for unit in units], check_units(units)) == ([True] * 3, Findings())


def test_a_third_source_holds_its_pipe_for_another_cycle(lab):
    write_extension(lab, MAC + binary("both"))
    apart = "lab.{0} t0, a0, a1; lab.{0} t1, a0, a1; lab.{0} t2, a0, a1"
    cycles = [cycles_each(apart.format(name), extensions=["xlab"]) for name in ("both", "mac")]
    assert cycles == [3, 6]


def test_from_a_new_workspace_one_function_and_its_name_are_enough(tmp_path, monkeypatch):
    succeeds("new", tmp_path / "w", "--example=scalar")
    monkeypatch.chdir(folder := tmp_path / "w")
    function = """constexpr std::uint32_t mean(std::uint32_t rs1, std::uint32_t rs2) {
      return (std::uint64_t{rs1} + rs2) / 2;
    }"""
    edit(folder / "isa-spec/xchacha/semantics.hpp", "}  // namespace", f"{function}}}  //")
    edit(folder / "isa-spec/xchacha/extension.yaml", "xorrol]", "xorrol, acme.mean]")
    (folder / "main.c").write_text(
        "#include <riscv_acme.h>\n#include <stdio.h>\nvolatile uint32_t big = 4000000000;\n"
        'int main(void) { printf("%lu", (unsigned long)__riscv_acme_mean(big, 3000000000)); }\n'
    )
    time = ("time", "main.c", "--core=cv32e40x", "--json")
    model, rtl = (json.loads(succeeds(*time, f"--sim={sim}").stdout) for sim in ("spike", "rtl"))
    assert (model["stdout"], rtl["stdout"], model["optimistic"]) == ("3500000000",) * 2 + ([],)
    unit = json.loads(succeeds("synth", "acme.mean", "--json").stdout)["units"][0]
    hosted = unit["in_cores"]["cv32e40x"]
    assert (unit["equivalence"], unit["stages"], hosted["stages"]) == ("generated", 1, 1)
    assert 0.01 < hosted["share_of_core"] < 0.02  # an adder and 64 flip-flops, of 49,000 gates
    workspace.read_again()


def timed(lab, call):
    main = f"int main(int n, char** words) {{ return {call} == 12345; }}"
    (lab / "main.c").write_text(f"#include <riscv_lab.h>\n{main}\n")
    return snowrv("time", "main.c", "--json")


def test_without_the_hardware_tools_its_logic_gives_a_latency_that_is_marked(lab, monkeypatch):
    def missing(_):
        raise MissingToolError("yosys is not on the PATH")

    monkeypatch.setattr("snowrv.synth.run.run_synthesis", missing)
    write_extension(lab, MAC.replace("rd +", "rd ^"))
    record = json.loads(timed(lab, "__riscv_lab_mac(n, n, n)").stdout)
    assert "lab.mac has an estimated latency" in record["optimistic"][0]
    # A product of 32 bits takes two or three times as long as an AES round.
    assert re.search(r"Latency: [34] cycles", succeeds("explain", "lab.mac").stdout)


def test_only_a_counted_path_lets_a_function_without_hardware_run(lab):
    folder = write_extension(lab, "constexpr Word half(Word rs1) { return Word(rs1 * 0.5); }")
    refusal = f"semantics.hpp:{FIRST_LINE}: lab.half cannot be hardware: it uses floating point"
    done = timed(lab, "__riscv_lab_half(n)")
    assert (done.returncode, refusal in done.stderr) == (2, True)
    (folder / "half.yaml").write_text("format: 1\nlongest_path: [3]\n")
    done = timed(lab, "__riscv_lab_half(n)")
    assert (done.returncode, refusal in done.stderr) == (0, True)
