"""`gamelab holdem stats`."""

import math
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from gamelab import terminal
from gamelab.errors import BadInput
from gamelab.holdem.commands.history_files import (
    HistoryFiles,
    hands_of,
    paths_argument,
    player_option,
)
from gamelab.words import counted, joined

if TYPE_CHECKING:
    from gamelab.holdem.history.listing import OwnHand
    from gamelab.holdem.history.statistics import Statistics

_DAY = click.DateTime(["%Y-%m-%d", "%Y/%m/%d"])


@click.command()
@paths_argument
@player_option
@click.option(
    "--kind",
    type=click.Choice(["cash", "tournament", "play"]),
    help="These are never added together.  [default: the commonest]",
)
@click.option("--game", type=click.Choice(["holdem", "omaha", "omaha5"]), help="Only this game.")
@click.option("--stakes", metavar="SMALL/BIG", help="Only these blinds, like 0.25/0.50.")
@click.option("--position", metavar="NAME", help="Only this position, like BTN.")
@click.option("--since", type=_DAY, metavar="YYYY-MM-DD", help="The first day that counts.")
@click.option("--until", type=_DAY, metavar="YYYY-MM-DD", help="The last day that counts.")
@terminal.json_option
def stats(
    paths: tuple[Path, ...],
    player: str | None,
    kind: str | None,
    game: str | None,
    stakes: str | None,
    position: str | None,
    since: datetime | None,
    until: datetime | None,
    as_json: bool,
) -> None:
    """A player's VPIP, PFR, 3-bet, showdowns and win rate, by position, from hand histories."""
    from gamelab.holdem.history.listing import Filter, HandCollection
    from gamelab.holdem.history.statistics import ALL, statistics_of
    from gamelab.holdem.history.winnings import by_kind

    first, last = (day.date().isoformat() if day else "" for day in (since, until))
    wanted = Filter(game or "", "", _read_position(position or ""), first, last)
    files = HistoryFiles(paths)
    collection = HandCollection(files.hands())
    name = player or collection.names(1)[0]
    hands = hands_of(name, collection)
    if stakes:
        wanted = wanted._replace(stakes=_read_stakes(stakes, hands))
    kinds = by_kind(filter(wanted.passes, hands))
    chosen = next((each for each in kinds if kind in (None, each)), None)
    if chosen is None:
        raise BadInput(f"None of {name}'s {counted(len(hands), 'hand')} fits these options.")
    by_position = statistics_of(kinds.pop(chosen))
    if kinds and not kind:
        others = (f"{counted(len(each), 'hand')} of --kind {key}" for key, each in kinds.items())
        terminal.warn(f"Not counted with these: {joined(list(others))}.")
    if as_json:
        overall = _as_json(by_position.pop(ALL))
        positions = {title: _as_json(each) for title, each in by_position.items()}
        terminal.print_json({"player": name, "kind": chosen, **overall, "positions": positions})
    else:
        _print(f"{name}: {chosen.words.lower()}", by_position)
    files.check_all_read()


def _read_position(text: str) -> str:
    from gamelab.holdem.betting import POSITIONS

    if text and text.upper() not in POSITIONS:
        raise BadInput(f"“{text}” is no position. They are {joined(POSITIONS)}.")
    return text.upper()


def _read_stakes(text: str, hands: list["OwnHand"]) -> str:
    """Find the typed blinds among those that were played. A currency is needed only to choose."""
    from gamelab.holdem.amounts import read_amount
    from gamelab.holdem.history.listing import stakes_among
    from gamelab.holdem.history.notation import currency

    played = stakes_among(own for own in hands if not own.hand.tournament)
    if text in played:
        return text
    blinds = [round(100 * read_amount(part)) for part in text.split("/")]
    fitting = [
        title
        for title, hand in played.items()
        if blinds == [hand.small_blind, hand.big_blind] and currency(text) in ("", hand.unit)
    ]
    if len(fitting) > 1:
        raise BadInput(f"“{text}” could be {joined(fitting, 'or')}. Write it as one of those.")
    if not fitting:
        others = f" The stakes here are {joined(list(played))}." if played else ""
        raise BadInput(f"No cash hand was played at “{text}”.{others}")
    return fitting[0]


def _as_json(statistics: "Statistics") -> dict[str, object]:
    figures = statistics.figures
    return {
        "hands": len(statistics.hands),
        **{name: figure.value if figure else None for name, figure in figures.items()},
        "intervals": {
            name: [figure.low, figure.high] if figure and math.isfinite(figure.low) else None
            for name, figure in figures.items()
        },
        "chances": {name: rate.chances for name, rate in statistics.rates.items()},
    }


def _print(title: str, by_position: dict[str, "Statistics"]) -> None:
    from gamelab.holdem.history.statistics import RATES, WIN_RATES

    def cell(statistics: "Statistics", name: str) -> str:
        figure, interval = statistics.words(name)
        return f"{figure}\n{interval}"

    names = RATES | WIN_RATES
    rows = (
        (position, f"{len(each.hands):,}", *(cell(each, name) for name in names))
        for position, each in by_position.items()
    )
    terminal.print_table((title, "Hands", *(title for title, _ in names.values())), rows)
    click.echo("\nUnder each figure is its 95% interval.")
