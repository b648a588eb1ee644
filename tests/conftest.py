import re
import shutil

import pytest
from common import KINDS_WORKSPACE
from functions import describe
from hypothesis import settings

from snowrv.report.outline import outline
from snowrv.support import paths, workspace
from snowrv.support.starter import start_workspace

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--whole-matrix", action="store_true", help="Run the repeated cases too.")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--whole-matrix"):
        repeated = [item for item in items if item.get_closest_marker("repeated")]
        items[:] = [item for item in items if not item.get_closest_marker("repeated")]
        config.hook.pytest_deselected(items=repeated)


@pytest.fixture
def no_points(tmp_path, monkeypatch):
    """A cache without measured points, which shares what is slow to build."""
    cache = tmp_path / "a cache"
    cache.mkdir()
    built = "runner plugin programs objects generated digests headers unit-costs logic verilog"
    for kind in built.split():
        (paths.cache_root() / kind).mkdir(parents=True, exist_ok=True)
        (cache / kind).symlink_to(paths.cache_root() / kind)
    monkeypatch.setenv("SNOWRV_CACHE", str(cache))
    return cache


@pytest.fixture
def own(tmp_path, monkeypatch):
    """A new workspace, which is also the current folder."""
    folder = tmp_path / "my workspace"
    start_workspace(folder)
    monkeypatch.chdir(folder)
    yield folder
    workspace.read_again()


@pytest.fixture
def described(own):
    """The same, but its instruction has a whole description, and written Verilog."""
    return describe(own, "speck")


@pytest.fixture
def lab(tmp_path, monkeypatch):
    """The current folder, for `write_extension` to make a workspace."""
    (folder := tmp_path / "lab").mkdir()
    monkeypatch.chdir(folder)
    yield folder
    workspace.read_again()


@pytest.fixture
def studies(request, tmp_path, monkeypatch):
    """The shipped ones. `make test` has those that open the report, on less work."""
    if not request.config.getoption("--whole-matrix"):
        (folder := tmp_path / "studies").mkdir()
        for name in [*outline().first, "leave-one-out"]:
            text = (paths.STUDIES / f"{name}.toml").read_text("utf-8")
            text = re.sub(r"bytes = \[64, 128, .*\]", "bytes = [64, 1500, 16384]", text)
            text = text.replace('"reference", "tables"', '"tables"').replace("[1, 16]", "1")
            text = re.sub(r'(, "uea2")?, "uia2", [^]]*"nca4"|, "snowvi", "nea4"', "", text)
            (folder / f"{name}.toml").write_text(text, "utf-8")
        monkeypatch.setattr(paths, "STUDIES", folder)
    return paths.STUDIES


@pytest.fixture
def with_kinds(monkeypatch):
    monkeypatch.setenv("SNOWRV_WORKSPACE", str(KINDS_WORKSPACE))


@pytest.fixture
def page():
    """A browser's tab, which must raise no error and fetch nothing but local files."""
    from playwright.sync_api import sync_playwright  # it is slow to load

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab, problems = browser.new_page(offline=True), []
        tab.on("pageerror", problems.append)
        tab.on("requestfailed", problems.append)
        tab.on("dialog", problems.append)
        yield tab
        browser.close()
    assert problems == []
