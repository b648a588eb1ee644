"""The package installer, with stand-ins for the system's commands."""

import shutil
import subprocess

import pytest

from snowrv.support import paths


def install(folder, user_id, packages, with_sudo=True):
    """Only the package `present` is installed. Returns the status, and all output in order."""
    commands = {
        "id": f"echo {user_id}",
        "dpkg-query": '[ "$3" = present ] && printf installed',
        "apt-get": 'echo "apt-get $*"',
    } | ({"sudo": 'printf "sudo "; "$@"'} if with_sudo else {})
    for name, body in commands.items():
        (folder / name).write_text(f"#!/bin/sh\n{body}\n")
        (folder / name).chmod(0o755)
    (folder / "env").symlink_to(shutil.which("env"))
    done = subprocess.run(
        [paths.ROOT / "scripts/install-packages", *packages],
        env={"PATH": str(folder)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )
    return done.returncode, done.stdout.splitlines()


def test_nothing_happens_when_all_is_there(tmp_path):
    assert install(tmp_path, 1000, ["present"]) == (0, [])


@pytest.mark.parametrize(("user_id", "prefix"), [(0, "apt-get"), (1000, "sudo apt-get")])
def test_it_says_what_is_missing_and_then_installs_only_that(tmp_path, user_id, prefix):
    status, (notice, update, installation) = install(tmp_path, user_id, ["one", "present", "two"])
    assert status == 0
    assert notice.endswith(": one two")
    assert update.startswith(f"{prefix} update")
    assert installation.startswith(f"{prefix} install")
    assert installation.endswith("recommends one two")


def test_without_sudo_it_gives_the_command_to_run(tmp_path):
    status, (message,) = install(tmp_path, 1000, ["one"], with_sudo=False)
    assert (status, message.endswith("apt-get install one")) == (2, True)
