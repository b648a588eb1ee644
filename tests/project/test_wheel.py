"""A wheel and a git URL, in a clean environment outside the checkout, under Python 3.13."""

import os
import subprocess
import sys
from pathlib import Path

from snowrv.support import paths

STUDY = "experiments/studies/sdr-paper.toml"
OTHER_PYTHON = Path(sys.prefix, "other-python/bin/python")  # `make test` puts it there if it can
PYTHON = OTHER_PYTHON if OTHER_PYTHON.exists() else sys.executable


def test_a_wheel_and_a_git_url_run_shipped_studies_and_are_never_written_to(tmp_path):
    clean = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("SNOWRV", "PYTHON"))
    }

    def run(*command):
        env = clean | {"SNOWRV_CACHE": str(tmp_path / "cache"), "XDG_DATA_HOME": str(tmp_path)}
        done = subprocess.run(
            command, cwd=tmp_path, env=env, capture_output=True, text=True, check=False
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    run(sys.executable, "-m", "build", "--wheel", "--outdir", ".", paths.ROOT)
    run(PYTHON, "-m", "venv", "env")
    run("env/bin/pip", "install", "--quiet", *tmp_path.glob("*.whl"))
    package = next(tmp_path.glob("env/lib/*/site-packages/snowrv"))

    def contents():
        return {path: path.stat().st_mtime_ns for path in package.rglob("*")}

    before = contents()
    folders = (paths.ROOT / name for name in ("experiments", "kernels", "rtl"))
    found = (path for folder in folders for path in folder.rglob("*.*"))
    material = [path.relative_to(paths.ROOT) for path in found if path.suffix != ".pyc"]
    assert len(material) > 100
    assert [name for name in material if package / "material" / name not in before] == []
    assert "UIA2" in run("env/bin/snowrv", "study", package / "material" / STUDY)
    assert "Findings" in (tmp_path / "results/sdr-paper/report.html").read_text()
    # Spike comes either as a dependency or as a download, and never as both.
    assert (package.parent / "riscv").exists() != any(tmp_path.glob("snowrv/spike-*/riscv"))
    run("env/bin/snowrv", "generate")
    run("env/bin/snowrv", "new", "mine")
    assert "1 of 1 cases" in run(
        "env/bin/snowrv", "check", "mine/vectors/speck.json", "--workspace", "mine"
    )
    assert (tmp_path / "build/generated/snow_macros.inc").exists()
    assert contents() == before

    git = ["git", "--git-dir=repository", f"--work-tree={paths.ROOT}"]
    run(*git, "init")
    run(*git, "add", "--all")
    run(*git, "-c", "user.name=Test", "-c", "user.email=test@example.org", "commit", "-m", "All")
    run("env/bin/pip", "uninstall", "--yes", "snowrv")
    run("env/bin/pip", "install", "--quiet", f"git+{(tmp_path / 'repository').as_uri()}")
    assert "output checked" in run("env/bin/snowrv", "run", "uea2", "--impl=snow")
