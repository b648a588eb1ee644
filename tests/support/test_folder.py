"""A file is overwritten only if snowrv can show that it wrote it."""

import pytest
from common import succeeds

pytestmark = pytest.mark.quick


def study(folder, name, *options):
    text = f'format = 1\ntitle = "{name}"\n[[tables]]\n[axes]\nalgorithm = "snowv"\nimpl = "snow"'
    (folder / f"{name}.toml").write_text(text)
    return succeeds("study", f"{name}.toml", "--out", "paper", *options, cwd=folder)


@pytest.mark.parametrize("beside", ["results.jsonl", "paper/results.jsonl"])
def test_a_folder_without_a_ledger_keeps_the_users_files(beside, tmp_path):
    (tmp_path / "paper").mkdir()
    mine = {"paper/table.tex": "my table", "paper/report.html": "my page", beside: "{}"}
    for name, text in mine.items():
        (tmp_path / name).write_text(text)
    assert "Your table.tex is now paper/table-yours-1.tex" in study(tmp_path, "one").stderr
    kept = {file.read_text() for file in tmp_path.rglob("*") if file.is_file()}
    assert kept > {*mine.values()}


def test_two_studies_with_one_folder_know_each_others_files(tmp_path):
    for name in ("one", "two", "one"):
        study(tmp_path, name)
        assert (tmp_path / "paper/table.md").read_text().startswith(f"# {name}")
    assert list(tmp_path.glob("paper/*yours*")) == []


def test_a_link_is_not_written_through(tmp_path):
    study(tmp_path, "one")
    elsewhere = (tmp_path / "paper/table.md").rename(tmp_path / "mine.md")
    (tmp_path / "paper/table.md").symlink_to(elsewhere)
    study(tmp_path, "two")
    assert elsewhere.read_text().startswith("# one")
    assert (tmp_path / "paper/table-yours-1.md").is_symlink()


def test_a_traces_page_replaces_only_a_page_of_snowrvs(tmp_path):
    (page := tmp_path / "index.html").write_text("my page")
    for _ in range(2):
        succeeds("trace", "snowv", "--impl=snow", "--html", page)
    assert [file.read_text() for file in tmp_path.glob("*yours*")] == ["my page"]
