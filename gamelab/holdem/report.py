"""An answer in words and figures, with no more digits than it has earned."""

import math
from collections.abc import Sequence
from itertools import accumulate

from gamelab import cards
from gamelab.holdem.engine.progress import Update
from gamelab.holdem.omaha_spot import AnySpot
from gamelab.holdem.ranking.classes import Category
from gamelab.holdem.results import HAND_RANKS, Odds, Result, ResultWithPots
from gamelab.holdem.scenario import Scenario

HEADER = ("Seat", "Hand", "Equity", "Win", "Tie", "Lose")


def places(error: float, most: int = 2) -> int:
    """The decimal places that an error leaves meaning in: down to its first digit."""
    return most if error == 0 else min(most, max(0, -math.floor(math.log10(error * 1.05))))


def percent(chance: float, error: float = 0.0, most: int = 2) -> str:
    """A chance as a percentage. Only what is certain shows as 0% or 100%."""
    if error == 0 and chance in (0, 1):
        return f"{chance:.0%}"
    decimals = places(100 * error, most)
    step = 10.0**-decimals
    if 100 * chance < step / 2:
        return f"<{step:.{decimals}f}%"
    if 100 * chance >= 100 - step / 2:
        return f">{100 - step:.{decimals}f}%"
    return f"{chance:.{decimals}%}"


def margin(error: float) -> str:
    """One standard error in points of a percentage, or "exact"."""
    decimals = places(100 * error)
    return f"± {max(100 * error, 0.01):.{decimals}f}" if error else "exact"


def equity(odds: Odds) -> str:
    return f"{percent(odds.equity, odds.std_error)} {margin(odds.std_error)}"


def marked(value: float, update: Update) -> str:
    """A chance, with its ± if it was sampled."""
    error = chance_error(value, update)
    return f"{percent(value, error)} {margin(error)}" if error else percent(value)


def chance_error(chance: float, update: Update) -> float:
    """The standard error of a chance other than equity."""
    trials = update.effective_trials
    return math.sqrt(max(0.0, chance * (1 - chance)) / trials + 1 / trials**2)


def chance(value: float, update: Update, most: int = 2) -> str:
    """A chance with the digits that it has earned. A rare event gets no more than an even chance
    would."""
    error = chance_error(0.5, update)
    return "not seen" if error and not value else percent(min(value, 1.0), error, most)


def rank_chance(
    spot: AnySpot, update: Update, player: int, category: Category, at_least: bool, most: int = 2
) -> str:
    """The chance of a hand rank. What the cards rule out or make certain is so in a sample too."""
    value = rank_chances(update.result.players[player], at_least)[category]
    if update.result.method != "exact" and value in (0, 1):
        from gamelab.holdem.engine.possible_ranks import possible_ranks  # It needs numba.

        counted = set(Category if at_least else [category]) - set(range(category))
        possible = possible_ranks(spot, player)
        if possible <= counted or possible.isdisjoint(counted):
            return percent(value)
    return chance(value, update, most)


def widest_margin(update: Update) -> str:
    """The margin of error that holds for every figure in a table of chances."""
    error = chance_error(0.5, update)
    return f"{margin(error)} at most" if error else "exact"


def rank_chances(odds: Odds, at_least: bool) -> list[float]:
    """From high card up: the chance of exactly each rank, or of that rank or better."""
    exactly = [odds.hand_ranks[rank] for rank in HAND_RANKS]
    if not at_least:
        return exactly
    better = list(accumulate(reversed(exactly)))
    return [total / better[-1] for total in reversed(better)]


def method(result: Result) -> str:
    many = f"{result.trials:,}" if result.trials < 10**15 else f"{result.trials:.1e}"
    if result.method == "exact":
        return f"Exact, over {'the one showdown' if many == '1' else f'all {many} showdowns'}."
    return f"Sampled from {many} {'deal' if many == '1' else 'deals'}; ± is one standard error."


def hand_text(text: str, width: int | None = None) -> str:
    """A seat's text on one line."""
    line = " ".join(text.split()) or "random"
    return line if width is None or len(line) <= width else line[: width - 1] + "…"


def odds_rows(scenario: Scenario, spot: AnySpot, update: Update) -> list[Sequence[str]]:
    """A row under `HEADER` for each player."""
    return [
        (
            str(seat + 1),
            hand_text(scenario.text(seat), 32),
            equity(odds),
            *(marked(value, update) for value in (odds.win, odds.tie, odds.lose)),
        )
        for seat, odds in zip(spot.seats, update.result.players, strict=True)
    ]


def rank_rows(spot: AnySpot, update: Update, at_least: bool) -> list[Sequence[str]]:
    """A row for each hand rank, best first, with a column for each player."""
    players = range(len(spot.seats))
    return [
        (category.words, *(rank_chance(spot, update, each, category, at_least) for each in players))
        for category in reversed(Category)
    ]


def chips(amount: float, error: float = 0.0) -> str:
    """An amount, with its ± if it was sampled."""
    decimals = places(error)
    text = f"{amount:,.{decimals}f}"
    return f"{text} ± {max(error, 0.01):,.{decimals}f}" if error else text


def pot_rows(result: ResultWithPots) -> list[Sequence[str]]:
    """A row for each pot, with its size and each player's equity, and last the chips expected."""
    rows: list[Sequence[str]] = []
    for number, pot in enumerate(result.pots):
        title = f"Side pot {number}" if number else "Main pot"
        shares = [
            f"{percent(share, error)} {margin(error)}" if error else percent(share)
            for share, error in zip(pot.equities, pot.std_errors, strict=True)
        ]
        cells = (share if player in pot.players else "–" for player, share in enumerate(shares))
        rows.append((title if len(pot.players) > 1 else "Uncalled", chips(pot.amount), *cells))
    expected = (chips(odds.expected, odds.expected_error) for odds in result.players)
    return [*rows, ("Chips expected", chips(sum(pot.amount for pot in result.pots)), *expected)]


def table_lines(spot: AnySpot) -> list[str]:
    named = (("Board", spot.board), ("Dead", spot.dead))
    return [f"{title}: {cards.names(held, ' ')}" for title, held in named if held]
