"""Unequal stacks: the pots that they make, each pot's equities, and each player's chips.

Each pot is a spot of its own, in which the players outside it only hold cards. Where pots are
sampled, their samples are independent, so the errors of a player's chips add in squares.
"""

import math
from collections.abc import Generator, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from typing import NamedTuple

from gamelab.holdem.engine.equity import MOST_SEED, Options, stream
from gamelab.holdem.engine.progress import Update
from gamelab.holdem.omaha_spot import AnySpot
from gamelab.holdem.pots import Pot
from gamelab.holdem.results import OddsWithChips, PotOdds, Result, ResultWithPots

_SEED_STEP = 2**100
"""The gap between the pots' seeds, so large that no side pot repeats a seed that someone would
type."""


class PotsUpdate(NamedTuple):
    """The best answer so far."""

    main: Update
    """The answer for the main pot, which every player is in."""
    pots: tuple[PotOdds, ...]
    exact: bool
    done: float
    """The share that is done, from 0 to 1. Only the last update has 1."""

    @property
    def expected(self) -> tuple[float, ...]:
        """The chips that each player ends with on average."""
        chips = ([pot.amount * equity for equity in pot.equities] for pot in self.pots)
        return tuple(map(math.fsum, zip(*chips, strict=True)))

    @property
    def expected_errors(self) -> tuple[float, ...]:
        errors = ([pot.amount * error for error in pot.std_errors] for pot in self.pots)
        return tuple(math.hypot(*own) for own in zip(*errors, strict=True))

    @property
    def result(self) -> ResultWithPots:
        main = self.main.result
        players = tuple(
            OddsWithChips(**vars(odds), expected=chips, expected_error=error)
            for odds, chips, error in zip(
                main.players, self.expected, self.expected_errors, strict=True
            )
        )
        method = main.method if self.exact else "monte_carlo"
        return ResultWithPots(method, main.trials, players, self.pots)


def stream_pots(
    spot: AnySpot, pots: Sequence[Pot], options: Options
) -> Generator[PotsUpdate, None, None]:
    """Better and better answers for `pots_of`'s pots, which take turns. Closing it cancels it."""
    everyone = tuple(range(len(spot.seats)))
    contests = dict.fromkeys([everyone, *(pot.players for pot in pots if len(pot.players) > 1)])
    spots = {players: spot if players == everyone else spot.among(players) for players in contests}
    with ExitStack() as stack:
        streams = {
            players: stack.enter_context(closing(stream(spots[players], _for_pot(options, number))))
            for number, players in enumerate(contests)
        }
        latest: dict[tuple[int, ...], Update] = {}
        while streams:
            for players, updates in list(streams.items()):
                latest[players] = next(updates)
                if latest[players].done == 1:
                    del streams[players]
            results = {players: (spots[players], latest[players].result) for players in contests}
            yield PotsUpdate(
                main=latest[everyone],
                pots=tuple(_pot_odds(spot, pot, results.get(pot.players)) for pot in pots),
                exact=all(update.result.method == "exact" for update in latest.values()),
                done=min(update.done for update in latest.values()),
            )


def _for_pot(options: Options, number: int) -> Options:
    if not number:
        return options
    seed = None if options.seed is None else (int(options.seed) + number * _SEED_STEP) % MOST_SEED
    return replace(options, seed=seed, focus=None)


def _pot_odds(spot: AnySpot, pot: Pot, contest: tuple[AnySpot, Result] | None) -> PotOdds:
    equities, errors = [0.0] * len(spot.seats), [0.0] * len(spot.seats)
    for player in pot.players:
        if contest is None:
            equities[player] = 1.0
        else:
            its_spot, result = contest
            odds = result.players[its_spot.seats.index(spot.seats[player])]
            equities[player], errors[player] = odds.equity, odds.std_error
    return PotOdds(pot.amount, pot.players, tuple(equities), tuple(errors))
