"""A user's own folder, as every command sees it."""

import json
import re
import subprocess

import pytest
from common import edit, snowrv, succeeds
from pages import follow

from snowrv.build.generate.headers import extras_digest
from snowrv.spec.isa.loading import built_in_isa, load_isa
from snowrv.support import paths

INSTRUCTION = "isa-spec/xspeck/vspeck.vv.yaml"
SEMANTICS = "isa-spec/xspeck/semantics.hpp"
RUN = "run speck --impl xspeck --bytes 64"


def changes_to_the_checkout():
    return subprocess.run(
        ["git", "status", "--porcelain"], cwd=paths.ROOT, capture_output=True, check=False
    ).stdout


def test_the_readme_of_a_new_workspace_works(own):
    before = changes_to_the_checkout()
    assert follow(own / "README.md", own) == 6
    generated = own / "build/generated"
    for name in (
        "manual/xspeck.md",
        "snow_macros.inc",
        "decode_table.hpp",
        "llvm-patch/0002-intrinsics.patch",
    ):
        assert "vspeck" in (generated / name).read_text()
    assert "__riscv_acme_vspeck" in (generated / "riscv_snow.h").read_text()
    assert (generated / "riscv_acme.h").exists()
    assert changes_to_the_checkout() == before


def test_new_never_overwrites(own):
    edit(own / "README.md", "A snowrv workspace", "Mine")
    done = snowrv("new", own)
    assert (done.returncode, "not an empty folder" in done.stderr) == (2, True)
    assert (own / "README.md").read_text().startswith("# Mine")


def test_it_is_found_from_inside_by_option_and_by_variable(own):
    outside, run = own.parent, [*RUN.split(), "--core", "narrow", "--json"]
    assert "unknown algorithm 'speck'" in snowrv(*RUN.split(), cwd=outside).stderr
    ways = [
        succeeds(*run, cwd=own / "kernels"),
        succeeds(*run, "--workspace", own.name, cwd=outside),
        succeeds("--workspace", own, *run, cwd=outside),
        succeeds(*run, cwd=outside, SNOWRV_WORKSPACE=str(own)),
    ]
    assert len({way.stdout for way in ways}) == 1
    assert json.loads(ways[0].stdout)["mnemonics"]["acme.vspeck.vv"] == 27
    assert "is no workspace" in snowrv("list", "--workspace", outside).stderr


def test_list_has_its_material_beside_ours(own):
    listing = json.loads(succeeds("list", "speck", "--json").stdout)
    verdicts = {row["impl"]: row["constant_time"] for row in listing["implementations"]}
    assert verdicts == {"rvv": True, "xspeck": True}
    assert {"narrow", "inorder"} <= {core["name"] for core in listing["cores"]}
    assert listing["instructions"][-1]["mnemonic"] == "acme.vspeck.vv"


def test_moving_it_does_not_make_gem5_stale(own, monkeypatch):
    before = extras_digest(load_isa())
    monkeypatch.chdir(own.rename(own.with_name("elsewhere")))
    assert extras_digest(load_isa()) == before != extras_digest(built_in_isa())


def test_a_kernel_that_lacks_a_batch_gets_one_call_after_another(own):
    with (own / "kernels/kernels.toml").open("a") as file:
        file.write('[algorithms.uea2]\nsources.xspeck = ["snow3g/reference.c"]\n')
    run = ("run", "uea2", "--impl", "xspeck", "--bytes", 8, "--streams", 2, "--json")
    assert json.loads(succeeds(*run).stdout)["verified"]


def test_a_kernel_that_lacks_the_function_of_its_interface(own):
    edit(own / "kernels/speck.c", "void speck_ctr(", "void misspelt(")
    done = snowrv(*RUN.split())
    assert (done.returncode, "speck_ctr" in done.stderr) == (2, True)


@pytest.mark.usefixtures("described")
def test_files_as_windows_saves_them_give_the_same(own):
    commands = [
        f"{RUN} --core narrow",
        "check vectors/speck.json",
        "explain vspeck",
        "synth acme.vspeck.vv",
    ]
    clean = [succeeds(*command.split()).stdout for command in commands]
    for path in filter(lambda path: path.is_file(), own.rglob("*")):
        path.write_text(path.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    assert [succeeds(*command.split()).stdout for command in commands] == clean


def test_it_can_add_an_implementation_of_our_algorithm_and_a_hash(own):
    (own / "kernels/sum.c").write_text(
        "void sum(const char* key, const char* iv, const char* in, char* out, long bytes) {\n"
        "  for (*out = 0; bytes > 0; bytes--) *out += *in++;\n}\n"
    )
    (own / "kernels/sum.py").write_text(
        "def reference(key, iv, message):\n    return bytes([sum(message) % 256])\n"
    )
    with (own / "kernels/kernels.toml").open("a") as file:
        file.write(
            "[algorithms.uea2]\n"
            'sources.xspeck = ["snow3g-start", "snow3g/tables_xor.c", "uea2/batch.c"]\n'
            '[algorithms.sum]\nsources.tables = ["sum.c"]\n'
            "[algorithms.sum.interface]\n"
            'function = "sum"\nkey_bytes = 0\noutput_bytes = 1\nreference = "sum.py"\n'
        )
    assert "output checked" in succeeds("run", "uea2", "--impl", "xspeck").stdout
    assert "output checked" in succeeds("run", "sum", "--impl", "tables", "--streams", 3).stdout


@pytest.mark.parametrize(
    ("file", "old", "new", "command", "status", "message"),
    [
        (
            INSTRUCTION,
            "0b111111",
            "0b000000",
            RUN,
            2,
            r"vspeck.vv.yaml:4: .* overlap.* is free: encoding",
        ),
        (INSTRUCTION, "synopsis:", "synopsys:", RUN, 2, r"vspeck.vv.yaml:3: .*mean 'synopsis'"),
        (
            INSTRUCTION,
            "sew: 32",
            "sew: 24",
            RUN,
            2,
            r"vspeck.vv.yaml:5: elements.sew: must be 8, 16, 32 or 64",
        ),
        (INSTRUCTION, "acme.vspeck.vv", "lab.vfsm.vv", RUN, 2, r"vspeck.vv.yaml:2: .* same name"),
        (
            INSTRUCTION,
            '"00000013 00000007"',
            "00000013",
            RUN,
            2,
            r"vspeck.vv.yaml:\d+: .* needs quotes",
        ),
        (
            INSTRUCTION,
            "00000013",
            "00000014",
            "explain vspeck",
            1,
            r"vspeck.vv.yaml:17: the example says",
        ),
        (
            "isa-spec/xspeck/extension.yaml",
            "Xspeck",
            "Xsnowv",
            RUN,
            2,
            r"extension.yaml:2: Xsnowv is taken",
        ),
        (SEMANTICS, "vspeck_vv", "vspeck", RUN, 2, r"vspeck.vv.yaml:2: define constexpr vspeck_vv"),
        (SEMANTICS, "^ vs1", "^ vs3", RUN, 2, r"my workspace/isa-spec/xspeck/semantics.hpp:8:"),
        (SEMANTICS, "^ vs1", "+ vs1", RUN, 1, r"speck/xspeck on inorder: .* differs from byte"),
        (
            "kernels/kernels.toml",
            '"xspeck"]',
            '"xspek"]',
            RUN,
            2,
            r"kernels.toml:3: .*mean 'xspeck'",
        ),
        (
            "kernels/kernels.toml",
            'xspeck = ["speck.c"]',
            'xspeck = ["s.c"]',
            RUN,
            2,
            r"kernels.toml:11: no file",
        ),
        ("kernels/speck.c", "enum {", "enom {", RUN, 2, r"my workspace/kernels/speck.c:6:"),
        ("kernels/speck.py", "[first]", "[frist]", RUN, 2, r"speck.py:15: NameError"),
        (
            "cores/narrow.toml",
            "dlen = 128",
            "dlen = 100",
            f"{RUN} --core narrow",
            2,
            r"narrow.toml:22: vector.dlen",
        ),
        (
            "rtl/vspeck_vv.v",
            ".c(vs1)",
            ".c(~vs1)",
            "synth acme.vspeck.vv",
            1,
            r"unit acme.vspeck.vv, case 0",
        ),
        ("rtl/vspeck_vv.v", ".c(vs1)", ".c(vs3)", "synth acme.vspeck.vv", 1, r"vspeck_vv.v:8:"),
    ],
)
@pytest.mark.usefixtures("described")
def test_a_mistake_is_reported_with_its_file_and_line(
    own, file, old, new, command, status, message
):
    edit(own / file, old, new)
    done = snowrv(*command.split())
    assert (done.returncode, bool(re.search(message, done.stderr))) == (status, True), done.stderr
    assert "Traceback" not in done.stderr


def test_a_vendors_intrinsic_has_only_its_own_prefix(own):
    succeeds("generate")
    assert "__riscv_snow_vspeck" not in (own / "build/generated/riscv_snow.h").read_text()


def test_an_extension_that_needs_a_longer_vlen_than_the_cores(own):
    edit(own / "kernels/kernels.toml", '"xspeck"]', '"xspeck", "zvl512b"]')
    assert "needs zvl512b, but the core's vector.vlen is 256" in snowrv(*RUN.split()).stderr
    succeeds(*RUN.split(), "--set=vector.vlen=512")


def test_its_implementation_may_have_the_name_of_ours_unless_ours_is_a_baseline(own):
    manifest = own / "kernels/kernels.toml"
    edit(manifest, "implementations.xspeck", "implementations.zk")
    edit(manifest, "sources.xspeck", "sources.zk")
    done = succeeds("run", "speck", "--impl=zk", "--bytes=64")
    assert ("acme.vspeck.vv" in done.stdout, "warning" in done.stderr) == (True, False)
    assert "snow3g_" in succeeds("run", "uea2", "--impl=zk", "--bytes=64").stdout
    with manifest.open("a") as file:
        file.write('[algorithms.uea2]\nsources.zk = ["snow3g/reference.c"]\n')
    done = succeeds("run", "uea2", "--impl=zk", "--bytes=4")
    assert "replaces snowrv's own kernel uea2/zk" in done.stderr
    edit(manifest, "implementations.zk", "implementations.tables")
    assert "'tables' is already an implementation" in snowrv(*RUN.split()).stderr


def test_its_core_may_have_the_name_of_one_that_a_later_release_ships(own):
    (own / "cores").mkdir(exist_ok=True)
    (own / "cores/x100.toml").write_text('format = 1\nextends = "inorder"\nclock_mhz = 123')
    done = succeeds(*RUN.split(), "--core=x100", "--json")
    record = json.loads(done.stdout)
    assert record["mbit_per_s"] == pytest.approx(8 * 123 / record["cycles_per_byte"])
    assert "replaces snowrv's own core x100" in done.stderr


def test_a_list_of_sources_may_define_a_macro(own):
    (own / "kernels/check.c").write_text('_Static_assert(ROUNDS_SEEN == 3, "");\n')
    edit(own / "kernels/kernels.toml", "sources.xspeck = [", 'sources.xspeck = ["check.c", ')
    assert "ROUNDS_SEEN" in snowrv(*RUN.split()).stderr
    edit(own / "kernels/kernels.toml", '["check.c", ', '["check.c", "-DROUNDS_SEEN=3", ')
    succeeds(*RUN.split())
