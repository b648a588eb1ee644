"""The descriptions, and what is generated from them."""

import shutil
import struct
import subprocess

import pytest
from common import edit
from elftools.elf.elffile import ELFFile

from snowrv.build.generate.headers import kernel_headers
from snowrv.build.generate.outputs import stale_files, write_committed
from snowrv.errors import BadInputError
from snowrv.spec.core_files import load_core
from snowrv.spec.isa.loading import load_isa
from snowrv.support import paths
from snowrv.support.files import write_files
from snowrv.support.yaml import yaml_reader

ASSEMBLERS = {
    "gnu": ["riscv64-unknown-elf-as", "-march=rv64gcv"],
    "clang": ["clang-19", "--target=riscv64", "-march=rv64gcv", "-c"],
}

# Worked out by hand from RVV's fields. Programs depend on them, so they never change.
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
}


def run_assembler(name, text, folder):
    write_files(folder, kernel_headers(load_isa()))
    (folder / "a.s").write_text(f'.include "snow_macros.inc"\n.include "snow_macros.inc"\n{text}\n')
    command = [*ASSEMBLERS[name], "a.s", "-o", "a.o"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("assembler", ASSEMBLERS)
def test_stock_assemblers_give_the_fixed_encodings(assembler, tmp_path):
    assert {line.split()[0] for line in ENCODINGS} == {
        it.mnemonic for it in load_isa().instructions
    }
    assert run_assembler(assembler, "\n".join(ENCODINGS), tmp_path).stderr == ""
    with (tmp_path / "a.o").open("rb") as file:
        code = ELFFile(file).get_section_by_name(".text").data()
    assert [word for (word,) in struct.iter_unpack("<I", code)] == list(ENCODINGS.values())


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
    ],
)
def test_a_bad_description_is_refused(spec, file, old, new, message):
    edit(spec / f"{file}.yaml", old, new)
    with pytest.raises(BadInputError, match=message):
        load_isa(spec)


def test_the_committed_manual_is_current():
    assert stale_files(load_isa()) == []


def test_a_change_makes_the_manual_stale_until_it_is_generated(spec, tmp_path):
    edit(spec / "semantics.hpp", "return {z, w, x, y};", "return Group128{z, w, x, y};")
    shutil.copy(spec / "manual/encodings/snow.vfsm.vv.svg", spec / "manual/encodings/gone.svg")
    (spec / "manual/notes.md").write_text("Not generated, so not ours to remove.")
    isa = load_isa(spec)
    assert [path.name for path in stale_files(isa)] == ["gone.svg", "xsnowsdr.md"]
    write_committed(isa)
    assert stale_files(isa) == []
    assert (spec / "manual/notes.md").exists()
    assert "Group128{z, w, x, y}" in (spec / "manual/xsnowsdr.md").read_text()


def test_latencies_follow_the_stated_rule():
    latency = {
        name: {
            it.mnemonic: load_core(name).settings.custom.latency_of(it)
            for it in load_isa().instructions
        }
        for name in ("sdr", "inorder")
    }
    assert set(latency["sdr"].values()) == {1}
    slow = {name: cycles for name, cycles in latency["inorder"].items() if cycles != 2}
    assert slow == {
        "snow.vclmul16.vv": 3,
        "snow.v3ghash.vv": 3,
        "snow.vsvfsm.vv": 3,
        "snow.vlaner.vv": 3,
        "snow.v3gfsm.vv": 9,
        "snow.v3ginit.vv": 9,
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
    with pytest.raises(BadInputError, match=r"vlfsr.vv.yaml.*\.vx and \.vi"):
        described(spec, "funct3: 0b010", f"funct3: {funct3}", "xsnowsdr/vlfsr.vv")


def test_what_yaml_1_1_read_still_means_the_same(spec):
    assert described(spec, "maskable: true", "maskable: yes", "xsnowsdr/vclmul16.vv").spec.maskable
    assert yaml_reader().load("[1e000000, 00000089, 01]") == ["1e000000", "00000089", 1]
