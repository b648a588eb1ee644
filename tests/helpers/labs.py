"""Runs a page's commands from its text, and checks what they print.

In a `console` block, each line after a `$` command must be among its output, in order. Spacing does
not matter, and `...` stands for anything. A word after `console` names a tool that the block needs.
A block marked `file=PATH` or `append=PATH` is written there.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

_BLOCK = re.compile(r"^```(\w+) ?([^\n]*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def blocks(page):
    return _BLOCK.findall(page.read_text("utf-8"))


def _run(command, folder):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    done = subprocess.run(
        ["bash", "-o", "pipefail", "-c", command],
        cwd=folder,
        env=os.environ | {"PATH": path},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )
    assert done.returncode == 0, f"$ {command}\n{done.stdout}"
    return done.stdout


def _check(command, wanted, output):
    lines = (" ".join(line.split()) for line in output.splitlines())
    for line in filter(None, (" ".join(text.split()) for text in wanted)):
        pattern = ".*".join(map(re.escape, line.split("...")))
        assert any(re.fullmatch(pattern, line) for line in lines), (
            f"$ {command}\n{line}\n---\n{output}"
        )


def follow(page, folder, tools=(), check=_check):
    """Returns how many commands it ran."""
    count = 0
    for language, mark, text in blocks(page):
        if "=" in mark:
            how, name = mark.split("=")
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with (folder / name).open(how[0].replace("f", "w"), encoding="utf-8") as file:
                file.write("\n" * (how == "append") + text)
        elif language == "console" and (not mark or mark in tools):
            for step in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
                command, *wanted = step.splitlines()
                if command.startswith("cd "):
                    folder = folder / command[3:]
                else:
                    check(command, wanted, _run(command, folder))
                    count += 1
    return count
