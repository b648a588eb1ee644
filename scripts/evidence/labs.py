"""Runs a page's commands from its text, and brings the output that it quotes up to date.

In a `console` block, each line after a `$` command is one of its output, in order. Spacing does
not matter, and `...` stands for anything. A word after `console` names a tool that the block needs.
A block marked `file=PATH` or `append=PATH` is written there.
"""

import os
import re
import sys
from collections.abc import Collection, Iterator
from pathlib import Path
from subprocess import PIPE, run

BLOCK = re.compile(r"^```(\w+) ?([^\n]*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
STALE = "**Stale:** the output on this page has changed since its text was written."
_NUMBER = r"(?<![\w.#])(#?(?:0x[0-9a-f]+|[0-9a-f]{8}|\d+(?:,\d{3})*(?:\.\d+)?))(?!\w)"

Step = tuple[str, list[str], list[str]]  # a command, the lines that are quoted, and all it printed


def steps(text: str, folder: Path, tools: Collection[str] = ()) -> Iterator[Step]:
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    for language, mark, body in BLOCK.findall(text):
        if "=" in mark:
            how, name = mark.split("=")
            (file := folder / name).parent.mkdir(parents=True, exist_ok=True)
            file.write_text(
                f"{file.read_text('utf-8')}\n{body}" if how == "append" else body, "utf-8"
            )
        elif language == "console" and (not mark or mark in tools):
            for command, *quoted in map(str.splitlines, re.split(r"(?m)^\$ ", body)[1:]):
                if command.startswith("cd "):
                    folder /= command[3:]
                    continue
                shell = ["bash", "-o", "pipefail", "-c", f"exec 2>&1; {command}"]
                done = run(shell, cwd=folder, env=env, stdout=PIPE, text=True, check=False)
                if done.returncode:
                    raise RuntimeError(f"$ {command}\n{done.stdout}")
                yield command, quoted, [" ".join(line.split()) for line in done.stdout.splitlines()]


def find(quoted: str, printed: list[str]) -> tuple[int, str] | None:
    """The first line that it quotes, or would with other numbers: its place, and the new quote."""
    parts = re.split(_NUMBER, " ".join(quoted.split()))
    words = [".*?".join(map(re.escape, part.split("..."))) for part in parts[::2]]
    exact = re.compile(".*".join(map(re.escape, "".join(parts).split("..."))))
    for place, line in enumerate(printed):
        if exact.fullmatch(line):
            return place, quoted
    for place, line in enumerate(printed):
        if found := re.fullmatch(_NUMBER.join(words), line):
            parts[1::2] = found.groups()
            return place, "".join(parts)
    return None


def current(text: str, folder: Path, tools: Collection[str] = ()) -> str:
    """It is marked stale if a quoted line is gone, or if answers were worked from old numbers."""
    done, rest, is_lost = "", text, False
    for command, quoted, printed in steps(text, folder, tools):
        lines = [f"$ {command}"]
        for line in quoted:
            place, now = find(line, printed) or (-1, line)
            is_lost |= place < 0
            printed = printed[place + 1 :]
            lines.append(now)
        before, _, rest = rest.partition("\n".join([lines[0], *quoted, ""]))
        done += before + "\n".join([*lines, ""])
    new = done + rest
    is_stale = is_lost or (new != text and "](answers.md#" in text)
    return new.replace("\n", f"\n\n{STALE}\n", 1) if is_stale and STALE not in text else new
