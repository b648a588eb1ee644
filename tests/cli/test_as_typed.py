"""Input as people type it, and folders as they use them."""

import json
import os
import re
import signal
import subprocess
import time

import pytest
from common import DATA, edit, snowrv, snowrv_command, succeeds

from snowrv import api
from snowrv.errors import BadInputError
from snowrv.spec.isa.loading import load_isa
from snowrv.support.documents import read
from snowrv.workloads.vectors import load_vectors

CASE = json.loads((DATA / "vectors/uea2.json").read_text())["cases"][0]
PAIRS = re.findall("..", CASE["key"])


def case_from(tmp_path, algorithm="uea2", fields=CASE, **changes):
    file = tmp_path / "cases.json"
    file.write_text(json.dumps({"algorithm": algorithm, "cases": [fields | changes]}))
    return load_vectors(file).cases[0][1]


@pytest.mark.parametrize(
    "changes",
    [
        {"key": f"0x{CASE['key'].upper()}"},
        {"key": ":".join(PAIRS)},
        {"key": "".join(f"{int(pair, 16):#x}, " for pair in PAIRS)},
        {"key": "\N{NO-BREAK SPACE}".join(PAIRS)},
        {"count": hex(CASE["count"]), "bearer": f"0X{CASE['bearer']:X}"},
    ],
    ids=str,
)
def test_a_vector_in_any_notation(changes, tmp_path):
    assert case_from(tmp_path, **changes) == case_from(tmp_path)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"count": "12345678"}, "hex in quotes that starts with 0x"),
        ({"key": "4 e"}, "in pairs, and '4' has 1"),
        ({"key": "4e 4g"}, "'4g' is not"),
    ],
)
def test_what_is_in_doubt_is_refused(changes, message, tmp_path):
    with pytest.raises(BadInputError, match=message):
        case_from(tmp_path, **changes)


@pytest.mark.parametrize(
    "typed", ["0x00000013, 0x00000007", "00000013:00000007", "00000013\N{NO-BREAK SPACE}00000007"]
)
@pytest.mark.usefixtures("described")
def test_an_example_in_any_notation(own, typed):
    edit(own / "isa-spec/xspeck/vspeck.vv.yaml", '"00000013 00000007"', typed)
    assert load_isa().instruction("vspeck").spec.example.result == "00000013 00000007"


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("nea1", "uea2"),
        ("128-EEA1", "uea2"),
        ("UEA2", "uea2"),
        ("NIA1", "uia2"),
        ("SNOW-V", "snowv"),
    ],
)
def test_the_standards_names(typed, name, tmp_path):
    assert api.run(typed, "snow", bytes=8)["algorithm"][0] == name
    (study := tmp_path / "study.toml").write_text(
        f'format = 1\ntitle = "A"\n[axes]\nalgorithm = "{typed}"\nimpl = "snow"\nbytes = 8\n'
        f'[[tables]]\nwhere.algorithm = "{typed}"'
    )
    assert list(api.study(study)["algorithm"]) == [name]


def test_in_a_vector_file_the_name_chooses_the_fields(tmp_path):
    assert case_from(tmp_path, "128-NEA1") == case_from(tmp_path)
    fields = json.loads((DATA / "vectors/uia2.json").read_text())["cases"][0]
    assert case_from(tmp_path, "UIA2", fields, bearer=1)["fresh"] == fields["fresh"]
    for name in ("NIA1", "128-EIA1"):
        assert case_from(tmp_path, name, fields, bearer=1)["fresh"] == 1 << 27


@pytest.mark.parametrize("text", ['{"a": 1,\n}', '{"a": [1, ]}'])
def test_a_trailing_comma_is_named(text, tmp_path):
    (tmp_path / "a.json").write_text(text)
    with pytest.raises(BadInputError, match="trailing comma"):
        read(tmp_path / "a.json", "JSON")


@pytest.mark.parametrize(
    ("syntax", "text"), [("TOML", "a =~1"), ("YAML", "a: 1\nb:~2\nc: 3"), ("JSON", '{"a":~1}')]
)
def test_a_no_break_space_is_named(syntax, text, tmp_path):
    (tmp_path / "a").write_text(text.replace("~", "\N{NO-BREAK SPACE}"), "utf-8")
    with pytest.raises(BadInputError, match="no-break spaces"):
        read(tmp_path / "a", syntax)


def test_a_no_break_space_in_a_text_is_kept_and_hides_no_other_fault(tmp_path):
    (tmp_path / "a").write_text('a = "1\N{NO-BREAK SPACE}KiB"', "utf-8")
    assert read(tmp_path / "a", "TOML") == {"a": "1\N{NO-BREAK SPACE}KiB"}
    (tmp_path / "a").write_text('a = "1\N{NO-BREAK SPACE}KiB"\nb = ?', "utf-8")
    with pytest.raises(BadInputError, match="line 2"):
        read(tmp_path / "a", "TOML")


@pytest.mark.parametrize("form", ["[{}]", "{{<<: [{}]}}"])
def test_nested_aliases_are_refused_without_being_written_out(form, tmp_path):
    levels = (f"n{n}: &n{n} " + form.format(f"*n{n - 1}, " * 9) for n in range(1, 30))
    (tmp_path / "a.yaml").write_text("\n".join(["n0: &n0 {a: 1}", *levels]))
    with pytest.raises(BadInputError, match="over 10,000 values"):
        read(tmp_path / "a.yaml", "YAML")


def study_file(folder, rest):
    (file := folder / "study.toml").write_text(
        f'format = 1\ntitle = "A"\n{rest}\n[axes]\nalgorithm = "snowv"\nimpl = "snow"\n'
        + ('bytes = "Voice|语音"' if "mixes" in rest else ""),
        "utf-8",
    )
    return file


def test_a_folder_that_cannot_be_written_is_refused_before_measuring(tmp_path):
    done = snowrv("study", study_file(tmp_path, ""), "--out", "/sys")
    assert (done.returncode, done.stderr) == (
        2,
        "snowrv: cannot write in /sys; choose another --out\n",
    )


def test_a_folder_that_was_used_before(tmp_path):
    out = tmp_path / "out"
    succeeds("study", study_file(tmp_path, '[[tables]]\nname = "old"'), "--out", out)
    mine = {"old.tex": "edited", "notes.md": "notes", "new.md": "mine"}
    for name, text in mine.items():
        (out / name).write_text(text)
    succeeds("study", study_file(tmp_path, '[[tables]]\nname = "new"'), "--out", out)
    assert [path.name for path in out.glob("old.*")] == ["old.tex"]
    kept = [(out / name).read_text() for name in ("old.tex", "notes.md", "new-yours-1.md")]
    assert kept == list(mine.values())
    assert "SNOW-V" in (out / "new.md").read_text()


@pytest.mark.usefixtures("no_points")
def test_a_mixs_name_is_kept_as_typed(tmp_path):
    views = 'mixes."Voice|语音" = [40]\n[[tables]]\nrows = "bytes"\n'
    views += '[[plots]]\nkind = "bar"\nx = "bytes"'
    done = succeeds("study", study_file(tmp_path, views), "--out", tmp_path / "out")
    assert "Voice|语音" in done.stdout
    assert r"Voice\textbar{}语音" in (tmp_path / "out/table.tex").read_text("utf-8")
    assert (done.stderr.count("boxes for 语音"), "Warning" in done.stderr) == (1, False)


def test_sigterm_leaves_no_temporary_folder(tmp_path):
    (tmp_path / "loop.c").write_text("int main(void) { for (volatile int i = 1; i;) {} }")
    (scratch := tmp_path / "scratch").mkdir()
    command = snowrv_command("time", tmp_path / "loop.c", "--limit", 10**13)
    with subprocess.Popen(command, env=os.environ | {"TMPDIR": str(scratch)}) as process:
        while not [*scratch.glob("snowrv-*/ram")] and process.poll() is None:
            time.sleep(0.05)
        process.send_signal(signal.SIGTERM)
    assert (process.returncode, [*scratch.iterdir()]) == (128 + signal.SIGTERM, [])
