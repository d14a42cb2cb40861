"""What the study commands share: the table that they are asked about."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

import click

from gamelab import terminal
from gamelab.holdem.commands.running import check_quoted, game_option
from gamelab.holdem.games import HOLDEM

if TYPE_CHECKING:
    from gamelab.holdem.scenario import Scenario

Command = TypeVar("Command", bound=Callable[..., Any])


def stacked(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    """Several of click's decorators as one."""

    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


cards_options = stacked(
    click.option("--board", default="", metavar="CARDS", help="Up to five shared cards."),
    click.option("--dead", default="", metavar="CARDS", help="Cards that are out of play."),
)
table_options = stacked(
    click.argument("hands", metavar="PLAYER...", nargs=-1, required=True),
    game_option,
    cards_options,
    click.option(
        "--seat", type=click.IntRange(1, 10), default=1, metavar="N", help="Whose decision it is."
    ),
)


def read_table(hands: tuple[str, ...], board: str, dead: str, game: str = HOLDEM.name) -> Scenario:
    from gamelab.holdem.scenario import Scenario

    check_quoted(hands, board, dead)
    return Scenario.of(hands, board, dead, game)


def readings(scenario: Scenario) -> list[str]:
    """How each seat's text was read; empty for plain cards."""
    return [scenario.how_read(seat.text or "random") for seat in scenario.seats]


def print_table_read(scenario: Scenario, more: Sequence[str] = ()) -> None:
    from gamelab.cards import names, read_cards

    lines = [
        f"Seat {number}: {scenario.how_read(seat.text, 200) or seat.text}"
        if seat.text
        else f"Seat {number}: no range given"
        for number, seat in enumerate(scenario.seats, 1)
    ]
    for title, text in (("Board", scenario.board), ("Dead", scenario.dead)):
        if held := read_cards(text):
            lines.append(f"{title}: {names(held, ' ')}")
    click.echo(terminal.plain("\n".join([*lines, *more, ""])))
