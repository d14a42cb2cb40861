"""The one shape that long work has: a generator that yields as it goes and returns its answer.

What it yields is progress: the share that is done, a partial result, or None if it has nothing to
report. Closing the generator cancels the work, so it yields every 20 to 50 ms and cleans up in
`finally`. The window runs work through a `Job`, and a command through `finish`.
"""

from collections.abc import Callable, Generator
from contextlib import closing
from typing import Any, TypeVar, cast

Progress = TypeVar("Progress")
Report = TypeVar("Report")
Answer = TypeVar("Answer")


def finish(
    work: Generator[Progress, None, Answer], show: Callable[[Progress], object] = lambda _: None
) -> Answer:
    """Run work to its end, passing its progress to `show`, and return its answer."""
    with closing(work):
        try:
            while True:
                show(next(work))
        except StopIteration as end:
            return cast(Answer, end.value)


def reporting(
    report: Callable[[Progress], Report], work: Generator[Progress, None, Answer]
) -> Generator[Report, None, Answer]:
    """The same work, with its progress put in another form."""
    with closing(work):
        try:
            while True:
                yield report(next(work))
        except StopIteration as stop:
            return cast(Answer, stop.value)


def between(
    start: float, end: float, work: Generator[float, None, Answer]
) -> Generator[float, None, Answer]:
    """Do work as one part of a longer job: its progress runs from `start` to `end` of the whole."""
    return reporting(lambda done: start + (end - start) * done, work)


def in_one_step(function: Callable[[], Answer]) -> Generator[Any, None, Answer]:
    """A plain call, as work that reports no progress."""
    yield from ()
    return function()
