"""What the commands that run the engine share."""

import sys
from collections.abc import Generator
from contextlib import closing
from functools import cache
from typing import TYPE_CHECKING, Protocol, TypeVar

import click

from gamelab import cards, terminal
from gamelab.errors import BadInput
from gamelab.holdem.games import HOLDEM

if TYPE_CHECKING:
    from gamelab.holdem.scenario import Scenario

game_option = click.option(
    "--game",
    default=HOLDEM.name,
    metavar="GAME",
    help="holdem, omaha or omaha5.  [default: holdem]",
)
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


def print_readings(scenario: "Scenario") -> None:
    """Say what each range was taken to mean."""
    for seat, own in enumerate(scenario.seats, 1):
        if reading := scenario.how_read(own.text, 200):
            click.echo(terminal.plain(f"Seat {seat} is {reading}"))


def check_quoted(hands: tuple[str, ...], board: str, dead: str) -> None:
    """Refuse `--board 2c Jd Qh`, which a shell hands over as a board of one card and two more
    players."""
    strays = [hand for hand in hands if _count_cards(hand) == 1]
    if not strays:
        return
    for option, text in (("--board", board), ("--dead", dead)):
        if _count_cards(text) == 1:
            together = " ".join([text, *strays])
            raise BadInput(f'Cards with spaces between them need quotes: {option} "{together}"')
    if board or dead or len(strays) > 1:
        raise BadInput(
            f"“{strays[0]}” is one card, not a hand. Cards with spaces between them need quotes, "
            'as in "Ah Kd" or --board "2c Jd Qh". A hand with one card known is Ah??.'
        )


def _count_cards(text: str) -> int:
    try:
        return len(cards.find_cards(text)) if cards.read_cards(text) else 0
    except BadInput:
        return 0


@cache
def _mention_compiling() -> None:
    if sys.stderr.isatty():
        terminal.warn("Compiling the engine, this first time only…")
