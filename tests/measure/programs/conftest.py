import pytest

from snowrv.support import workspace


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    """An empty current folder, with room beside it for what a program must not reach."""
    (folder := tmp_path / "my project").mkdir()
    monkeypatch.chdir(folder)
    workspace.read_again()
    return folder
