"""Runs independent tasks side by side, and shows progress on standard error."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import timedelta
from itertools import islice
from typing import TypeVar

from rich.console import Console
from rich.progress import (
    MofNCompleteColumn,
    Progress,
    SpinnerColumn,
    TimeElapsedColumn,
    TimeRemainingColumn,
)

T = TypeVar("T")
R = TypeVar("R")

_LOG_SECONDS = 10  # between lines, where there is no terminal to draw on

_logging = ContextVar("logging", default=True)
stderr = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)


def note(message: str) -> None:
    stderr.print(message)


def log(message: str) -> None:
    """A line on how the work is going."""
    if _logging.get():
        note(message)


@contextmanager
def unlogged() -> Iterator[None]:
    """Progress leaves nothing on the screen. A terminal still shows its bars meanwhile."""
    token = _logging.set(False)
    try:
        yield
    finally:
        _logging.reset(token)


@contextmanager
def _bar(title: str, total: int | None) -> Iterator[Callable[[], None]]:
    counted = [*Progress.get_default_columns()[:2], MofNCompleteColumn()]
    columns = [*counted, TimeRemainingColumn()] if total else [SpinnerColumn(), counted[0]]
    hidden = not stderr.is_terminal
    with Progress(
        *columns, TimeElapsedColumn(), console=stderr, transient=True, disable=hidden
    ) as bar:
        task = bar.add_task(title, total=total)
        logged = time.monotonic()

        def advance() -> None:
            nonlocal logged
            bar.advance(task)
            if hidden and time.monotonic() > logged + _LOG_SECONDS:
                logged, state = time.monotonic(), bar.tasks[0]
                left = timedelta(seconds=state.time_remaining or 0)
                log(f"{title}: {state.completed} of {total}, about {left} to go")

        yield advance


@contextmanager
def working(title: str) -> Iterator[None]:
    with _bar(title, None):
        yield


def run_all(
    title: str, work: Callable[[T], R], items: Sequence[T], threads: int | None = None
) -> list[R]:
    """Returns the results in order. The first failure cancels the tasks that have not started."""
    if items and not stderr.is_terminal:
        log(f"{title} ({len(items)})")
    # Threads are enough: the work is in child processes.
    threads = threads or len(os.sched_getaffinity(0))
    pool, waiting = ThreadPoolExecutor(threads), enumerate(items)
    running: dict[Future[R], int] = {}
    results: dict[int, R] = {}
    try:
        with _bar(title, len(items)) as advance:
            while len(results) < len(items):
                room = islice(waiting, 2 * threads - len(running))
                running |= {pool.submit(work, item): index for index, item in room}
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    results[running.pop(future)] = future.result()
                    advance()
        return [results[index] for index in range(len(items))]
    finally:
        pool.shutdown(cancel_futures=True)
