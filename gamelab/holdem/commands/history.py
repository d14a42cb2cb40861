"""`gamelab holdem history`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from gamelab import cards, terminal
from gamelab.holdem.commands.history_files import (
    HistoryFiles,
    hands_of,
    paths_argument,
    player_option,
)

if TYPE_CHECKING:
    from gamelab.holdem.history.listing import HandCollection, OwnHand

MOST_LISTED = 20


@click.command()
@paths_argument
@player_option
@click.option("--all", "list_all", is_flag=True, help="List every hand, not just the largest.")
@terminal.json_option
def history(paths: tuple[Path, ...], player: str | None, list_all: bool, as_json: bool) -> None:
    """What you won in the hands that a site saved, and what you could expect from the all-ins.

    A hand that cannot be read is named with the reason, the rest are still counted, and the exit
    status is 2. --json prints a line for each hand, with every player.
    """
    from gamelab.holdem.history.listing import HandCollection
    from gamelab.holdem.history.played import as_played

    files = HistoryFiles(paths)
    if as_json:
        for adjusted in files.hands():
            hand = as_played(adjusted)
            players = [player._asdict() for player in hand.players]
            terminal.print_json(hand._asdict() | {"players": players})
    else:
        _print_winnings(HandCollection(files.hands()), player, list_all)
    files.check_all_read()


def _print_winnings(collection: "HandCollection", player: str | None, list_all: bool) -> None:
    from gamelab.holdem.history.winnings import by_kind, winnings_of

    totals = []
    for name in [player] if player else collection.heroes() or collection.names(1):
        hands = hands_of(name, collection)
        for of_a_kind in by_kind(hands).values():
            _print_hands(name, of_a_kind, list_all)
        for title, winnings in winnings_of(hands).items():
            counts = f"{len(winnings.hands):,}", f"{winnings.all_ins:,}"
            totals.append((name, title, *counts, *winnings.totals()))
    header = ("Player", "In", "Hands", "All-ins", "Won", "All-in adjusted", "Luck")
    terminal.print_table(header, totals, left=2)
    repeats = f"; repeats left out: {collection.repeats:,}" if collection.repeats else ""
    click.echo(f"\nHands read and balanced: {len(collection):,}{repeats}.")


def _print_hands(name: str, listed: list["OwnHand"], list_all: bool) -> None:
    title = f"{name}'s hands"
    if len(listed) > MOST_LISTED and not list_all:
        largest = sorted(
            listed,
            key=lambda each: -max(abs(each.net), abs(each.luck)) / (each.hand.big_blind or 100),
        )
        listed, title = largest[:MOST_LISTED], f"{name}'s {MOST_LISTED} largest"
    rows = (
        (
            hand.id, hand.time, hand.players[each.player].position,
            cards.names(hand.players[each.player].cards), cards.names(hand.board),
            hand.money(each.net, signed=True), hand.money(each.net - each.luck, signed=True),
        )
        for each in listed
        for hand in [each.hand]
    )  # fmt: skip
    terminal.print_table((title, "Time", "Seat", "Cards", "Board", "Won", "Adjusted"), rows, left=5)
    click.echo()
