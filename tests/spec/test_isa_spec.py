"""The descriptions, and what is generated from them."""

import re
import shutil
import struct
import subprocess
from xml.etree import ElementTree

import pytest
from common import KINDS_WORKSPACE, edit
from elftools.elf.elffile import ELFFile

from snowrv.build.generate.data_flow import data_flow_diagram
from snowrv.build.generate.headers import kernel_headers
from snowrv.build.generate.outputs import stale_files, write_committed
from snowrv.errors import BadInputError
from snowrv.spec.core_files import load_core
from snowrv.spec.isa.loading import load_isa
from snowrv.support import paths, workspace
from snowrv.support.files import write_files
from snowrv.support.yaml import yaml_reader

ASSEMBLERS = {
    "gnu": ["riscv64-unknown-elf-as", "-march=rv64gcv"],
    "clang": ["clang-19", "--target=riscv64", "-march=rv64gcv", "-c"],
}

# Worked out on paper from the standard fields. Programs depend on them, so they never change.
ENCODINGS = {
    "snow.vfsm.vv v1, v2, v3": 0x0221A08B,
    "snow.vshuffle.v v31, v0": 0x06002F8B,
    "snow.vlfsr.v v1, v2": 0x0A20208B,
    "snow.vlfsr.vv v1, v2, v3": 0x0E21A08B,
    "snow.vclmul16.vv v1, v2, v3": 0x1221A08B,
    "snow.vclmul16.vv v1, v2, v3, v0.t": 0x1021A08B,
    "snow.vsvfsm.vv v1, v2, v3, 2": 0x0A21A0AB,
    "snow.vsvlfsr.vv v1, v2, v3, 1": 0x1621A0AB,
    "snow.vsvxor.vv v1, v2, v3, 1, 0": 0x3221A0AB,
    "snow.vsvinit.vv v1, v2, v3, 0": 0xB221A0AB,
    "snow.vsvinit.vv v1, v2, v3, 2": 0xBA21A0AB,
    "snow.vsigma.v v1, v31": 0x43F020AB,
    "snow.v3gfsm.vv v1, v2, v3": 0x0221A0DB,
    "snow.v3glfsr.vv v1, v2, v3": 0x0621A0DB,
    "snow.v3ginit.vv v1, v2, v3": 0x0A21A0DB,
    "snow.v3gz.vv v1, v2, v3": 0x0E21A0DB,
    "snow.v3ghash.vv v1, v2, v3": 0xB621A0DB,
    "snow.vlanes1.v v1, v2": 0x222020DB,
    "snow.vlaner.vv v1, v2, v3": 0x2621A0DB,
    "snow.vlanef.vv v1, v2, v3": 0x2A21A0DB,
    "snow.vlanelfsr.vv v1, v2, v3": 0x2E21A0DB,
    "snow.vlanexor.vv v1, v2, v3": 0x3221A0DB,
    "snow.s1word ra, sp": 0x040170DB,
    "snow.s2word x1, x2, x3": 0x083170DB,
    "snow.s2byte ra, sp, gp, 3": 0xCC3170DB,
    "snow.mulalpha t6, zero, fp": 0x10807FDB,
    "snow.divalpha ra, sp, gp": 0x143170DB,
    "snow.swapxor ra, sp, gp": 0x183170DB,
}


def run_assembler(name, text, folder):
    write_files(folder, kernel_headers(load_isa()))
    (folder / "a.s").write_text(f'.include "snow_macros.inc"\n.include "snow_macros.inc"\n{text}\n')
    command = [*ASSEMBLERS[name], "a.s", "-o", "a.o"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


def assembled_words(folder):
    with (folder / "a.o").open("rb") as file:
        code = ELFFile(file).get_section_by_name(".text").data()
    return [word for (word,) in struct.iter_unpack("<I", code)]


@pytest.mark.parametrize("assembler", ASSEMBLERS)
def test_stock_assemblers_give_the_fixed_encodings(assembler, tmp_path):
    assert {line.split()[0] for line in ENCODINGS} == {
        instruction.mnemonic for instruction in load_isa().instructions
    }
    assert run_assembler(assembler, "\n".join(ENCODINGS), tmp_path).stderr == ""
    assert assembled_words(tmp_path) == list(ENCODINGS.values())


@pytest.mark.parametrize("assembler", ASSEMBLERS)
@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("snow.vfsm.vv v1, v32, v3", "vs2 must be one of v0 to v31"),
        ("snow.vshuffle.v a0, v1", "vd must be one of v0 to v31"),
        ("snow.vfsm.vv v1, v2", "vs1"),
        ("snow.vfsm.vv v1, v2, v3, v0.t", "too many"),
        ("snow.vsvfsm.vv v2, v4, v6, 3", "variant must be from 0 to 2"),
        ("snow.vclmul16.vv v1, v2, v3, v1.t", "the mask must be v0.t"),
        ("snow.vclmul16.vv v0, v2, v3, v0.t", "cannot write v0"),
        ("snow.s2word a0, v1, a2", "rs1 must be"),
        ("snow.s2byte a0, a1, a2, 4", "row must be from 0 to 3"),
    ],
)
def test_the_macros_refuse_bad_operands(assembler, line, message, tmp_path):
    done = run_assembler(assembler, line, tmp_path)
    assert done.returncode != 0
    assert message in done.stderr


@pytest.fixture
def spec(tmp_path):
    shutil.copytree(paths.LLVM_PATCH, tmp_path / "llvm-patch")
    return shutil.copytree(paths.ISA_SPEC, tmp_path / "isa-spec")


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        (
            "xsnowsdr/vshuffle.v",
            "0b000001",
            "0b000000",
            r"vshuffle.v.yaml:4: .* snow.vfsm.vv .* overlap",
        ),
        # This one lies under a value of the other's variant field.
        (
            "xsnowv/vsigma.v",
            "0b010000",
            "0b000110",
            r"vsigma.v.yaml:4: .* snow.vsvlfsr.vv .* overlap",
        ),
        ("xsnowv/extension", "custom-1", "custom-0", "overlap"),
        ("xsnowv/extension", "custom-1", "custom-3", "opcode: must be"),
        ("xsnowv/extension", ", vsigma.v]", "]", "add 'vsigma.v' to the instructions"),
        ("xsnowv/vsvfsm.vv", "0b000000", "0b000001", "bits of 'variant' must be zero"),
        (
            "xsnowv/vsigma.v",
            "synopsis",
            "synopsys",
            "unknown key 'synopsys'. Did you mean 'synopsis'",
        ),
        ("xsnowv/vsigma.v", "format: 1", "format: 1\nmaskable: true", "cannot be maskable"),
        ("xsnowv/vsigma.v", "format: 1", "format: 2", "reads format 1, not 2"),
        ("xsnowv/vsigma.v", "  vs2: 0302", "  vs1: 0302", "exactly the sources"),
        ("xsnow3g/v3gfsm.vv", "[vs2, cells]", "[vs2, kept]", "takes kept, which is no source"),
        ("xsnow3g/v3gfsm.vv", "  kept:", "  vs1:", "vs1 is a source"),
    ],
)
def test_a_bad_description_is_refused(spec, file, old, new, message):
    edit(spec / f"{file}.yaml", old, new)
    with pytest.raises(BadInputError, match=message):
        load_isa(spec)


@pytest.mark.parametrize("instruction", load_isa().instructions, ids=lambda each: each.mnemonic)
def test_a_data_flow_runs_from_the_sources_to_the_result(instruction):
    diagram = ElementTree.fromstring(data_flow_diagram(instruction))
    words = [text.strip() for text in diagram.itertext()]
    spec = instruction.spec
    assert {*spec.sources.values(), *spec.flow, spec.result} <= set(words)


def test_the_committed_patches_are_current():
    assert [path for path in stale_files(load_isa()) if path.suffix == ".patch"] == []


def test_a_change_makes_the_manual_stale_until_it_is_generated(spec, tmp_path):
    edit(spec / "semantics.hpp", "return {z, w, x, y};", "return Group128{z, w, x, y};")
    shutil.copy(spec / "manual/encodings/snow.vfsm.vv.svg", spec / "manual/encodings/gone.svg")
    (spec / "manual/notes.md").write_text("Not generated, so not ours to remove.")
    shutil.copytree(paths.RTL / "generated", tmp_path / "rtl/generated")
    isa = load_isa(spec)
    assert [path.name for path in stale_files(isa)] == ["gone.svg", "xsnowsdr.md"]
    write_committed(isa)
    assert stale_files(isa) == []
    assert (spec / "manual/notes.md").exists()
    assert "Group128{z, w, x, y}" in (spec / "manual/xsnowsdr.md").read_text()


def test_latencies_follow_the_stated_rule():
    latency = {
        name: {
            instruction.mnemonic: load_core(name).settings.custom.latency_of(instruction)
            for instruction in load_isa().instructions
        }
        for name in ("sdr", "inorder")
    }
    assert set(latency["sdr"].values()) == {1}
    slow = {name: cycles for name, cycles in latency["inorder"].items() if cycles != 2}
    assert slow == {
        "snow.v3ghash.vv": 3,
        "snow.vsvfsm.vv": 3,
        "snow.vlaner.vv": 3,
        "snow.s2byte": 3,
        "snow.v3gfsm.vv": 10,  # the three share one unit
        "snow.v3ginit.vv": 10,
        "snow.v3gz.vv": 10,
    }


def described(spec, old, new, name="xsnowsdr/vlfsr.v"):
    edit(spec / f"{name}.yaml", old, new)
    return load_isa(spec).instruction(name.partition("/")[2])


@pytest.mark.parametrize(
    ("text", "funct6"),
    [
        ("000010", 2),
        ("'000010'", 2),
        ("101010", 42),
        ("010000", 16),
        ("0x2a", 42),
        ("10", 10),
        ("07", 7),
    ],
)
def test_six_binary_digits_are_funct6s_bits(spec, text, funct6):
    assert described(spec, "0b000010", text).match >> 26 == funct6


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("0b000010", "0010", r"yaml:4: encoding.funct6: 0010 could be binary, octal or decimal"),
        ("sew: 32", "sew: 040", r"yaml:5: elements.sew: 040 could be binary, octal or decimal"),
        (
            "\nresult:",
            "\nlongest_path: [add, add]\nresult:",
            r'yaml:\d+: .*duplicate key "longest_path"',
        ),
        ("sew: 32", "sew: 8, sew: 32", r'yaml:5: .*duplicate key "sew"'),
    ],
)
def test_what_yaml_leaves_in_doubt_is_refused(spec, old, new, message):
    with pytest.raises(BadInputError, match=message):
        described(spec, old, new)


@pytest.mark.parametrize("funct3", ["0b011", "0b100", "0b101", "110", "0b111"])
def test_a_vs1_needs_a_funct3_that_has_one(spec, funct3):
    assert described(spec, "funct3: 0b010", f"funct3: {funct3}").match >> 12 & 7 == int(funct3, 2)
    with pytest.raises(BadInputError, match=r"vlfsr.vv.yaml.*\.vx, with rs1"):
        described(spec, "funct3: 0b010", f"funct3: {funct3}", "xsnowsdr/vlfsr.vv")


def test_what_yaml_1_1_read_still_means_the_same(spec):
    assert described(spec, "maskable: true", "maskable: yes", "xsnowsdr/vclmul16.vv").spec.maskable
    assert yaml_reader().load("[1e000000, 00000089, 01]") == ["1e000000", "00000089", 1]


@pytest.mark.parametrize("assembler", ASSEMBLERS)
@pytest.mark.usefixtures("with_kinds")
def test_each_kind_of_operand_has_its_standard_field(assembler, tmp_path):
    words = {
        "acme.imul ra, sp, -3": 0xFFD110AB,
        "acme.racc ra, sp, 31": 0x05F140AB,
        "acme.vmix.vx v1, v2, gp, v0.t": 0xC021E0AB,
        "acme.vmix.vi v1, v2, -16": 0xC22830AB,
        "acme.vmix.vs v1, v2": 0xC22020AB,
    }
    assert run_assembler(assembler, "\n".join(words), tmp_path).stderr == ""
    assert assembled_words(tmp_path) == list(words.values())


@pytest.fixture
def kinds(tmp_path, monkeypatch):
    monkeypatch.setenv("SNOWRV_WORKSPACE", str(shutil.copytree(KINDS_WORKSPACE, tmp_path / "own")))
    return tmp_path / "own/isa-spec/xkinds"


def problems():
    with pytest.raises(BadInputError) as caught:
        load_isa()
    return str(caught.value).splitlines()


def test_every_mistake_is_reported_at_once(kinds):
    edit(kinds / "radd.yaml", "synopsis:", "synopsys:")
    edit(kinds / "radd.yaml", "longest_path: [add]", "longest_path: [multiply]")
    edit(kinds / "imul.yaml", "[imm12]", "[imm21]")
    edit(kinds / "vmix.vi.yaml", "simm5: -4", "simm5: 16")
    edit(kinds / "vmix.vi.yaml", "maskable: true", "width: 32")
    text = "\n".join(problems())
    for wanted in (
        r"radd.yaml:3: .*Did you mean 'synopsis'",
        r"radd.yaml.*longest_path: cannot be .*\[\] is for XORs",
        r"imul.yaml:7: .*Did you mean 'imm12'",
        r"vmix.vi.yaml:\d+: example: .* from -16 to 15, not 16",
        r"vmix.vi.yaml:6: width: is for scalar",
    ):
        assert re.search(wanted, text), text


def test_every_form_is_given_an_encoding_that_it_could_have_stated(kinds):
    files = sorted(set(kinds.glob("*.yaml")) - {kinds / "extension.yaml"})
    for file in files:
        file.write_text(re.sub(r"(?m)^encoding:.*\n", "", file.read_text()))
    given = load_isa().members(load_isa().extensions[-1])
    (kinds / "encodings.toml").unlink()
    for each in given:
        edit(each.path, "\nsources:", f"\nencoding: {each.spec.encoding}\nsources:")
    workspace.read_again()
    stated = load_isa().members(load_isa().extensions[-1])
    assert [each.match for each in stated] == [each.match for each in given]
    assert len(stated) == len(files)


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("radd", "\nresult:", "\nmaskable: true\nresult:", "has no mask"),
        ("radd", "funct7: 0b0000001", "funct6: 0b000001", "has funct7 and funct3"),
        ("radd", "\nresult:", "\nimmediates: [shamt]\nresult:", "need the same bits"),
        ("vmix.vx", "  rs1: any", "  rs2: any", "its one scalar source is rs1"),
        ("vmix.vx", "funct3: 0b110", "funct3: 0b010", "is for another form"),
        ("vmix.vs", "vs2[0]", "vs2", "the source of a .vs form is vs2[0]"),
        ("radd", "[add]", "[add, 1.5]", "whole numbers of steps"),
    ],
)
def test_a_form_that_cannot_be_is_refused(kinds, name, old, new, message):
    edit(kinds / f"{name}.yaml", old, new)
    assert message in "\n".join(problems())
