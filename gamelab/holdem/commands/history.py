"""`gamelab holdem history`."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from gamelab import cards, terminal
from gamelab.errors import BadInput

if TYPE_CHECKING:
    from gamelab.holdem.history.luck import AdjustedHand
    from gamelab.holdem.history.winnings import HandCollection, Winnings

MOST_LISTED = 20


@click.command()
@click.argument(
    "paths", metavar="FILE_OR_FOLDER...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
@click.option("--player", metavar="NAME", help="Whose winnings.  [default: whose history it is]")
@click.option("--all", "list_all", is_flag=True, help="List every hand, not just the largest.")
@terminal.json_option
def history(paths: tuple[Path, ...], player: str | None, list_all: bool, as_json: bool) -> None:
    """What you won in PokerStars and GGPoker hands, and what you could expect from the all-ins.

    A hand that cannot be read is named with the reason, the rest are still counted, and the exit
    status is 2. --json prints a line for each hand, with every player.
    """
    from gamelab.holdem.history.loading import load_paths
    from gamelab.holdem.history.winnings import HandCollection

    collection, read = HandCollection(), 0
    refusals: list[str] = []
    passed_over: list[Path] = []
    with terminal.progress_bar("Reading") as show, closing(load_paths(paths)) as batches:
        for batch in batches:
            show(batch.done)
            read += len(batch.hands)
            refusals += batch.refusals
            passed_over += batch.passed_over
            if as_json:
                for adjusted in batch.hands:
                    terminal.print_json(_as_json(adjusted))
            else:
                collection.add(batch.hands)
    for refusal in refusals:
        terminal.warn(refusal)
    if passed_over:
        names = ", ".join(path.name for path in passed_over[:5]) + (
            ", …" if len(passed_over) > 5 else ""
        )
        terminal.warn(f"Passed over, as no hand histories: {names}")
    if collection:
        _print_winnings(collection, player, list_all)
    if refusals or not read:
        raise BadInput(f"{read:,} read, {len(refusals):,} not." if read else "No hand was read.")


def _as_json(adjusted: "AdjustedHand") -> dict[str, object]:
    hand = adjusted.hand
    return {
        "id": hand.id,
        "board": cards.names(hand.board),
        "players": [
            {
                "name": player.name,
                "cards": cards.names(player.cards) or None,
                "paid": player.paid / 100,
                "won": player.won / 100,
                "expected": expected / 100,
                "position": player.position,
                "stack": player.stack / 100,
                "cashed_out": player.cashed_out,
            }
            for player, expected in zip(hand.players, adjusted.expected, strict=True)
        ],
        "site": hand.site,
        "time": hand.time or None,
        "unit": hand.unit,
        "big_blind": hand.big_blind / 100,
        "hero": None if hand.hero is None else hand.players[hand.hero].name,
        "pot": hand.pot / 100,
        "rake": hand.rake / 100,
        "boards": list(map(cards.names, hand.boards)),
        "all_in": adjusted.all_in,
    }


def _print_winnings(collection: "HandCollection", player: str | None, list_all: bool) -> None:
    from gamelab.holdem.history.winnings import BIG_BLINDS, winnings_of

    totals = []
    for name in [player] if player else collection.heroes() or collection.names(1):
        for unit, winnings in winnings_of(name, collection.seen_by(name)).items():
            if unit != BIG_BLINDS:
                _print_hands(name, winnings, list_all)
            counts = f"{len(winnings.hands):,}", f"{winnings.all_ins:,}"
            totals.append((name, unit, *counts, *winnings.totals()))
    if not totals:
        likeliest = ", ".join(collection.names(5))
        raise BadInput(f"No one in these hands is called “{player}”. Try one of: {likeliest}.")
    header = ("Player", "In", "Hands", "All-ins", "Won", "All-in adjusted", "Luck")
    terminal.print_table(header, totals, left=2)
    repeats = f"; repeats left out: {collection.repeats:,}" if collection.repeats else ""
    click.echo(f"\nHands read and balanced: {len(collection):,}{repeats}.")


def _print_hands(name: str, winnings: "Winnings", list_all: bool) -> None:
    listed, title = winnings.hands, f"{name}'s hands"
    if len(listed) > MOST_LISTED and not list_all:
        largest = sorted(listed, key=lambda each: -max(abs(each.net), abs(each.luck)))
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
