"""An implementation with several kernels, of which the fastest counts."""

import json

import pytest
from common import edit, snowrv, succeeds

from snowrv import api
from snowrv.errors import BadInputError, WrongResultError
from snowrv.measure.leakage import timing_verdict
from snowrv.spec.core_files import load_core
from snowrv.workloads.catalogue import find_kernel

# Each copies its message, and then wastes time on twenty divisions or multiplications.
KERNEL = """void copy(const char* key, const char* iv, const char* in, char* out, long bytes) {
  for (long at = 0; at < bytes; at++) out[at] = in[at];
  __asm__ volatile("li t0, 1\\n.rept 20\\nOPERATION t0, t0, t0\\n.endr" ::: "t0");
}
"""
SOURCES = 'sources.tables = { divides = ["div.c"], multiplies = ["mul.c"] }'
MANIFEST = f"""
[algorithms.copy]
interface = {{ function = "copy", key_bytes = 1, reference = "copy.py" }}
sources.reference = ["div.c"]
{SOURCES}
"""
SLOW_MULTIPLIER = {"latency.multiply": 40}
CASE = {"key": "00", "input": "1234", "output": "1234"}


@pytest.fixture(autouse=True)
def copying(own):
    for operation in ("div", "mul"):
        (own / f"kernels/{operation}.c").write_text(KERNEL.replace("OPERATION", operation))
    (own / "kernels/copy.py").write_text("def reference(key, iv, message):\n    return message\n")
    with (own / "kernels/kernels.toml").open("a") as file:
        file.write(MANIFEST)
    (own / "copy.json").write_text(json.dumps({"algorithm": "copy", "cases": [CASE]}))


def run(impl, settings=None):
    return api.run("copy", impl, bytes=2, set=settings).iloc[0]


def study(own, axes, rest="", **options):
    (own / "s.toml").write_text(f'format = 1\ntitle = "t"\naxes = {{ bytes = 2, {axes} }}\n{rest}')
    return api.study(own / "s.toml", **options)


@pytest.mark.parametrize(
    ("settings", "winner", "loser"),
    [({}, "multiplies", "divides"), (SLOW_MULTIPLIER, "divides", "multiplies")],
)
def test_the_core_decides_and_the_record_says_which(settings, winner, loser):
    best = run("tables", settings)
    assert (best["impl"], best["kernel"]) == ("tables", winner)
    assert best.equals(run(f"tables:{winner}", settings))
    assert run(f"tables:{loser}", settings)["cycles"] > best["cycles"] + 300

    def called(impl):
        return api.call("copy", impl, set=settings, **CASE).cycles

    assert called("tables") == called(f"tables:{winner}") < called(f"tables:{loser}")


def test_a_lone_kernel_has_no_name():
    assert run("reference")["kernel"] == ""


def test_the_commands_show_the_fastest():
    options = ["copy", "--impl=tables", "--bytes=2"]
    record = json.loads(succeeds("run", *options, "--json").stdout)
    assert "kernel: tables:multiplies" in succeeds("run", *options).stdout
    for command in ("trace", "profile"):
        shown = json.loads(succeeds(command, *options, "--json").stdout)
        assert (shown["cycles"], "tables:multiplies" in shown["title"]) == (record["cycles"], True)


def test_a_study_chooses_for_each_point(own):
    axes = 'algorithm = "copy", impl = "tables", set.latency.multiply = [3, 40]'
    assert list(study(own, axes)["kernel"]) == ["multiplies", "divides"]


def test_a_study_may_name_a_kernel_that_only_some_of_its_algorithms_have(own):
    axes = 'algorithm = ["copy", "speck"], impl = ["tables:divides", "rvv"]'
    rest = (
        'baseline.impl = "tables:multiplies"\nplots = [{ x = "algorithm" }]\ntables.rows = "impl"'
    )
    frame = study(own, axes, rest, out=own / "out")
    assert list(frame["kernel"]) == ["divides", "", "multiplies"]
    assert frame["cost"][0] == frame["cycles"][0] / frame["cycles"][2]
    assert "tables:divides" in (own / "out/table.md").read_text()


def test_one_kernel_of_several_is_not_the_baseline(own):
    axes = 'algorithm = "copy", impl = ["reference", "tables:divides"]'
    assert study(own, axes)["speedup"].isna().all()
    asked = study(own, axes, 'tables.values = "speedup"')
    assert asked["speedup"][0] == run("tables:multiplies")["cycles"] / asked["cycles"][0]


def test_a_wrong_kernel_leaves_no_figure_though_it_is_the_slower(own):
    edit(own / "kernels/div.c", "= in[at]", "= in[at] + 1")
    with pytest.raises(WrongResultError, match="with the kernel divides"):
        run("tables")
    with pytest.raises(WrongResultError, match="tables:divides"):
        api.call("copy", "tables", **CASE)
    with pytest.warns(UserWarning, match="1 points failed"):
        assert study(own, 'algorithm = "copy", impl = "tables"').empty
    done = snowrv("check", "copy.json", "--impl=tables")
    assert done.returncode == 1
    assert "copy/tables:divides: 0 of 1" in done.stdout
    assert "copy/tables:multiplies: 1 of 1" in done.stdout
    assert "divides" not in succeeds("check", "copy.json", "--impl=tables:multiplies").stdout


def test_it_is_constant_time_only_if_each_kernel_is(own):
    edit(own / "kernels/mul.c", "  for", '  if (*key & 1) __asm__ volatile("nop");\n  for')
    verdicts = [
        timing_verdict(find_kernel("copy", impl), load_core("inorder")).constant_time
        for impl in ("tables", "tables:divides", "tables:multiplies")
    ]
    assert verdicts == [False, True, False]


@pytest.mark.parametrize("impl", ["tables:divide", "tables:", "reference:divides", ":divides"])
def test_an_unknown_kernel(impl):
    with pytest.raises(BadInputError, match=r"Choose from: .*tables:divides, tables:multiplies"):
        run(impl)


@pytest.mark.parametrize(
    ("sources", "message"),
    [
        ("{}", "must be a list of sources, or a table of such lists"),
        ('"div.c"', "must be a list of sources, or a table of such lists"),
        ('{ a = "div.c" }', "must be a list of sources, or a table of such lists"),
        ('{ "a:b" = ["div.c"] }', "a kernel's name has only"),
        ('{ a = ["absent.c"] }', "no file"),
        ('{ a = ["div.c"] }\nfunctions = "copy"', "one list of sources"),
    ],
)
def test_a_mistake_in_the_manifest(own, sources, message):
    edit(own / "kernels/kernels.toml", SOURCES, f"sources.tables = {sources}")
    with pytest.raises(BadInputError, match=rf"kernels\.toml:\d+: .*{message}"):
        run("reference")
