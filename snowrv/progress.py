"""Runs independent tasks side by side, and shows progress on standard error."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from typing import TypeVar

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress, SpinnerColumn, TimeElapsedColumn

T = TypeVar("T")
R = TypeVar("R")

stderr = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)


def note(message: str) -> None:
    stderr.print(message)


@contextmanager
def _bar(title: str, total: int | None) -> Iterator[Callable[[], None]]:
    counted = [*Progress.get_default_columns()[:2], MofNCompleteColumn()]
    columns = counted if total else [SpinnerColumn(), counted[0]]
    hidden = not stderr.is_terminal
    with Progress(
        *columns, TimeElapsedColumn(), console=stderr, transient=True, disable=hidden
    ) as bar:
        task = bar.add_task(title, total=total)
        yield lambda: bar.advance(task)


@contextmanager
def working(title: str) -> Iterator[None]:
    with _bar(title, None):
        yield


def run_all(title: str, work: Callable[[T], R], items: Sequence[T]) -> list[R]:
    """Returns the results in order. The first failure cancels the tasks that have not started."""
    if not stderr.is_terminal:
        note(f"{title} ({len(items)})")
    # Threads are enough: the work is in child processes.
    pool = ThreadPoolExecutor(len(os.sched_getaffinity(0)))
    try:
        with _bar(title, len(items)) as advance:
            futures = [pool.submit(work, item) for item in items]
            for future in as_completed(futures):
                future.result()
                advance()
        return [future.result() for future in futures]
    finally:
        pool.shutdown(cancel_futures=True)
