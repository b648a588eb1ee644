"""A wheel, in a clean environment outside the checkout."""

import os
import subprocess
import sys

from snowrv.support import paths

STUDY = "experiments/studies/sdr-paper.toml"


def test_a_wheel_runs_a_shipped_study_and_is_never_written_to(tmp_path):
    clean = {
        name: it for name, it in os.environ.items() if not name.startswith(("SNOWRV", "PYTHON"))
    }

    def run(*command):
        env = clean | {"SNOWRV_CACHE": str(tmp_path / "cache")}
        done = subprocess.run(
            command, cwd=tmp_path, env=env, capture_output=True, text=True, check=False
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    run(sys.executable, "-m", "build", "--wheel", "--outdir", ".", paths.ROOT)
    run(sys.executable, "-m", "venv", "env")
    run("env/bin/pip", "install", "--quiet", *tmp_path.glob("*.whl"))
    (package,) = tmp_path.glob("env/lib/*/site-packages/snowrv")

    def contents():
        return {path: path.stat().st_mtime_ns for path in package.rglob("*")}

    before = contents()
    found = (
        it for name in ("experiments", "kernels", "rtl") for it in (paths.ROOT / name).rglob("*.*")
    )
    material = [it.relative_to(paths.ROOT) for it in found if it.suffix != ".pyc"]
    assert len(material) > 100
    assert [name for name in material if package / "material" / name not in before] == []
    assert "UIA2" in run("env/bin/snowrv", "study", package / "material" / STUDY)
    assert "Findings" in (tmp_path / "results/sdr-paper/report.html").read_text()
    run("env/bin/snowrv", "generate")
    run("env/bin/snowrv", "new", "mine")
    assert "1 of 1 cases" in run(
        "env/bin/snowrv", "check", "mine/vectors/speck.json", "--workspace", "mine"
    )
    assert (tmp_path / "build/generated/snow_macros.inc").exists()
    assert contents() == before
