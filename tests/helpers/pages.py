"""Follows a page's commands, as a test. Their figures are for `make check-figures`."""

from evidence.labs import find, steps


def follow(page, folder, tools=()):
    """Returns how many commands it ran. Each must print the quoted lines, with any numbers."""
    done = list(steps(page.read_text("utf-8"), folder, tools))
    for command, quoted, printed in done:
        if not command.startswith("snowrv trace"):  # which shows a kernel's schedule
            assert [line for line in quoted if not find(line, printed)] == [], (command, printed)
    return len(done)
