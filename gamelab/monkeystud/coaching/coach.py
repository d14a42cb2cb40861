"""Advice on one decision, from no more than that player can see."""

from collections.abc import Generator, Mapping

import numpy as np

from gamelab.arrays import Floats
from gamelab.monkeystud.analysis import odds
from gamelab.monkeystud.analysis.spot import Spot, read_spot
from gamelab.monkeystud.coaching.advice import Advice, Option, Rival
from gamelab.monkeystud.coaching.styles import FIXED_STYLES, habits_of
from gamelab.monkeystud.hosting.entrants import PERSON
from gamelab.monkeystud.rules.hand import View
from gamelab.monkeystud.rules.hand_state import BET_INDEX, CALL_INDEX, FOLD_INDEX, LAST_ROUND
from gamelab.monkeystud.rules.ranking import DECK, value_so_far
from gamelab.monkeystud.shark.habits import Habits
from gamelab.monkeystud.shark.player import appraise
from gamelab.monkeystud.shark.reading import choices_at, read_ranges
from gamelab.monkeystud.solver.follower import Follower, Reading
from gamelab.monkeystud.table.move_labels import offers_at

TRIALS = 40_000
"""Deals sampled with more than two players. Equity is then within half a point, 19 times in 20."""


class Coach:
    def __init__(self, follower: Follower | None = None) -> None:
        self._follower = follower or Follower()

    def advise(
        self, view: View, bots: Mapping[str, str] = {}
    ) -> Generator[None, None, Advice | None]:
        """Work out the advice, or None if there is no choice to make.

        `bots` says by id who the rivals are, as far as that is known.
        """
        spot = read_spot(*view)
        if spot is None or spot.over or len(spot.turn.moves) == 1:
            return None
        seated = [bots.get(player, PERSON) for player in spot.players]
        by_style = any(seated[seat] in FIXED_STYLES for seat in spot.turn.rivals)
        reading = None if by_style else (yield from self._follower.read(spot))
        return _advice(view, spot, [habits_of(bot) for bot in seated], reading, by_style)


def _advice(
    view: View, spot: Spot, habits: list[Habits], reading: Reading | None, by_style: bool
) -> Advice:
    turn = spot.turn
    estimate = appraise(spot, habits, np.asarray, TRIALS // 4, 0) + spot.paid[turn.seat]
    shares: list[float | None] = [None] * 3
    if reading is None:
        ranges, worth = read_ranges(spot, habits), estimate.copy()
    else:
        ranges = reading.ranges * odds.unseen(spot.ups, spot.hole)
        ranges /= ranges.sum(axis=1, keepdims=True)
        worth = reading.policy.worth[:, spot.hole] * spot.ante
        shares = reading.policy.mix[:, spot.hole].tolist()

    equity = _equity(spot, ranges)
    pot_if_all_call = turn.pot + sum(turn.stake - spot.paid[seat] for seat in turn.live)
    worth[FOLD_INDEX] = 0
    if _call_ends_the_betting(spot):  # Then its worth is plain arithmetic on the figures shown.
        worth[CALL_INDEX] = equity * pot_if_all_call - turn.to_call
    folds, called_equity = 0.0, equity
    if turn.to_raise:
        folds, called_equity = _after_a_bet(spot, ranges, habits, reading)

    offered = list(offers_at(turn, spot.stacks[turn.seat] - spot.paid[turn.seat]).values())
    options = tuple(
        Option(move, offered[move].words, float(worth[move]), shares[move]) for move in turn.moves
    )
    agree = max(turn.moves, key=worth.item) == max(turn.moves, key=estimate.item)
    return Advice(
        view=view,
        turn=turn,
        rivals=_rivals(spot, ranges),
        equity=equity,
        price=turn.to_call / pot_if_all_call,
        folds=folds,
        called_equity=called_equity,
        options=options,
        by_style=by_style,
        confirmed=reading is not None and agree,
    )


def _equity(spot: Spot, ranges: Floats) -> float:
    """The seat's equity, rounded so that a hand that cannot lose has exactly 1."""
    return round(odds.equity(spot, TRIALS, 0, ranges), 9)


def _call_ends_the_betting(spot: Spot) -> bool:
    turn = spot.turn
    if turn.to_call:
        closes = all(spot.paid[seat] == turn.stake for seat in turn.rivals)
    else:
        closes = turn.seat == turn.live[-1]
    return closes and (turn.round == LAST_ROUND or not turn.to_raise)


def _after_a_bet(
    spot: Spot, ranges: Floats, habits: list[Habits], reading: Reading | None
) -> tuple[float, float]:
    """The chance that every rival folds, and equity if instead they all stay."""
    staying, folds = ranges.copy(), 1.0
    for seat in spot.turn.rivals:
        if reading is not None and reading.reply is not None:
            fold = reading.reply.mix[FOLD_INDEX]
        else:
            bet = spot.turn.after_bet()
            facing = bet._replace(seat=seat, to_call=bet.stake - spot.paid[seat])
            fold = habits[seat].likelihood(choices_at(spot, facing, FOLD_INDEX)[0])
        folds *= float(ranges[seat] @ fold)
        staying[seat] *= np.maximum(1 - fold, 1e-9)
    return folds, _equity(spot, staying)


def _rivals(spot: Spot, ranges: Floats) -> tuple[Rival, ...]:
    def made(seat: int, hole: int) -> int:
        return value_so_far([DECK[card] for card in (hole, *spot.ups[seat])])

    mine = made(spot.turn.seat, spot.hole)
    last_bet = {turn.seat: turn.token for turn, move in spot.moves if move == BET_INDEX}
    rivals = []
    for seat in sorted(spot.turn.rivals, key=lambda seat: -last_bet.get(seat, 0)):
        chances = ranges[seat].tolist()
        ahead = [chance > 0 and made(seat, hole) > mine for hole, chance in enumerate(chances)]
        rivals.append(
            Rival(spot.players[seat], tuple(round(each, 6) for each in chances), tuple(ahead))
        )
    return tuple(rivals)
