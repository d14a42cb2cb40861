"""What the commands that run the engine share."""

import sys
from collections.abc import Generator, Iterable
from contextlib import closing
from functools import cache
from typing import Protocol, TypeVar

import click

from gamelab import terminal

threads_option = click.option(
    "--threads", type=int, metavar="N", help="How many to use.  [default: one a core]"
)


class _Progress(Protocol):
    @property
    def done(self) -> float: ...


Record = TypeVar("Record", bound=_Progress)


def finish(title: str, records: Generator[Record, None, None]) -> Record:
    """The last record of a stream, with a progress bar unless the first is the last."""
    from gamelab.holdem.engine.precompile import before_compiling

    with before_compiling(_mention_compiling), closing(records):
        record = next(records)
        if record.done < 1:
            with terminal.progress_bar(title) as show:
                for record in records:
                    show(record.done)
    return record


def print_readings(hands: Iterable[str]) -> None:
    """Say what each range was taken to mean."""
    from gamelab.holdem.ranges.format import how_read

    for seat, text in enumerate(hands, 1):
        if reading := how_read(text, 200):
            click.echo(terminal.plain(f"Seat {seat} is {reading}"))


@cache
def _mention_compiling() -> None:
    if sys.stderr.isatty():
        terminal.warn("Compiling the engine, this first time only…")
