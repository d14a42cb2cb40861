"""Long work is a generator that yields the share done and returns its answer."""

from collections.abc import Callable, Generator
from contextlib import closing
from typing import SupportsFloat, TypeVar, cast

Answer = TypeVar("Answer")


def finish(
    work: Generator[SupportsFloat, None, Answer], show: Callable[[float], None] = lambda done: None
) -> Answer:
    """Run work to its end, and return its answer."""
    with closing(work):
        try:
            while True:
                show(float(next(work)))
        except StopIteration as end:
            return cast(Answer, end.value)


def between(
    start: float, end: float, work: Generator[float, None, Answer]
) -> Generator[float, None, Answer]:
    """Work that is one stretch of a longer job."""
    with closing(work):
        try:
            while True:
                yield start + (end - start) * next(work)
        except StopIteration as stop:
            return cast(Answer, stop.value)
