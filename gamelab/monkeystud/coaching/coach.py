"""Advice on one decision, from no more than that player can see.

One monkey with a fixed rule is answered exactly. Any other single rival is taken to play soundly.
Among several, the hand is played out, with an ordinary player for each rival who has no rule.
"""

from collections.abc import Generator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from gamelab.arrays import Floats
from gamelab.monkeystud.analysis import odds
from gamelab.monkeystud.analysis.spot import Spot, read_spot
from gamelab.monkeystud.coaching.advice import Advice, Option, Rival
from gamelab.monkeystud.coaching.exact import exact_worths
from gamelab.monkeystud.coaching.fixed_rules import move_chances, read_ranges
from gamelab.monkeystud.coaching.play_outs import played_worths
from gamelab.monkeystud.hosting.entrants import PERSON
from gamelab.monkeystud.rules.hand import View
from gamelab.monkeystud.rules.hand_state import BET_INDEX, CALL_INDEX, FOLD_INDEX, LAST_ROUND, Turn
from gamelab.monkeystud.rules.ranking import DECK, value_so_far
from gamelab.monkeystud.shark.habits import ordinary
from gamelab.monkeystud.shark.player import appraise
from gamelab.monkeystud.solver.follower import Follower, Reading
from gamelab.monkeystud.table.monkeys import FIXED_RULES
from gamelab.monkeystud.table.move_labels import offers_at

TRIALS = 40_000
"""Deals sampled with more than two players. Equity is then within half a point, 19 times in 20."""


class _Appraisal(NamedTuple):
    """What one of the methods makes of a decision. Its figures are by move."""

    ranges: Floats
    worths: Floats
    errors: Sequence[float] = (0, 0, 0)
    shares: Sequence[float | None] = (None, None, None)
    folds_by_hole: Floats | None = None
    """The chance that a sound rival folds each hole card to a bet."""
    exact: bool = False
    confirmed: bool = False


class Coach:
    def __init__(self) -> None:
        self._follower = Follower()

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
        appraisal = yield from self._appraise(spot, seated)
        return _advice(view, spot, seated, appraisal)._replace(bots=dict(bots))

    def _appraise(self, spot: Spot, bots: list[str]) -> Generator[None, None, _Appraisal]:
        rival, *others = spot.turn.rivals
        if not others and bots[rival] not in FIXED_RULES:
            reading = yield from self._follower.read(spot)
            if reading is not None:
                return _against_sound_play(spot, reading)
        ranges = read_ranges(spot, bots)
        if not others and bots[rival] in FIXED_RULES:
            worths = yield from exact_worths(spot, bots[rival], ranges[rival])
            return _Appraisal(ranges, worths, exact=True)
        worths, errors = yield from played_worths(spot, bots, ranges)
        return _Appraisal(ranges, worths, errors.tolist())


def _against_sound_play(spot: Spot, reading: Reading) -> _Appraisal:
    ranges = reading.ranges * odds.unseen(spot.ups, spot.hole)
    worths, moves = reading.policy.worth[:, spot.hole] * spot.ante, spot.turn.moves
    against_ordinary = appraise(spot, [ordinary()] * len(spot.players), np.asarray, 0, 0)
    return _Appraisal(
        ranges / ranges.sum(axis=1, keepdims=True),
        worths,
        shares=reading.policy.mix[:, spot.hole].tolist(),
        folds_by_hole=None if reading.reply is None else reading.reply.mix[FOLD_INDEX],
        confirmed=max(moves, key=worths.item) == max(moves, key=against_ordinary.item),
    )


def _advice(view: View, spot: Spot, bots: list[str], appraisal: _Appraisal) -> Advice:
    turn, ranges = spot.turn, appraisal.ranges
    worths, equity = appraisal.worths.copy(), _equity(spot, ranges)
    pot_if_all_call = turn.pot + sum(turn.stake - spot.paid[seat] for seat in turn.live)
    worths[FOLD_INDEX] = 0
    if _call_ends_the_betting(spot):  # Then its worth is plain arithmetic on the figures shown.
        worths[CALL_INDEX] = equity * pot_if_all_call - turn.to_call
    worths = worths.round(3)  # Moves that are worth the same must not be ranked by rounding error.
    folds, called_equity = 0.0, equity
    if turn.to_raise:
        folds, called_equity = _after_a_bet(spot, bots, appraisal)

    offered = list(offers_at(turn, spot.stacks[turn.seat] - spot.paid[turn.seat]).values())
    figures = list(zip(worths.tolist(), appraisal.shares, appraisal.errors, strict=True))
    return Advice(
        view=view,
        turn=turn,
        rivals=_rivals(spot, ranges),
        equity=equity,
        price=turn.to_call / pot_if_all_call,
        folds=folds,
        called_equity=called_equity,
        options=tuple(Option(move, offered[move].words, *figures[move]) for move in turn.moves),
        by_style=any(bots[seat] in FIXED_RULES for seat in turn.rivals),
        confirmed=appraisal.confirmed,
        exact=appraisal.exact,
        bets=_after_a_check(spot, bots, ranges) if appraisal.exact else 0.0,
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


def _after_a_check(spot: Spot, bots: list[str], ranges: Floats) -> float:
    """The chance that the one rival bets if this player checks to them."""
    turn, [rival] = spot.turn, spot.turn.rivals
    if turn.to_call or turn.position:
        return 0.0
    bets = move_chances(bots[rival], spot, turn._replace(seat=rival))[BET_INDEX]
    return round(float(ranges[rival] @ bets), 9)


def _after_a_bet(spot: Spot, bots: list[str], appraisal: _Appraisal) -> tuple[float, float]:
    """The chance that every rival folds, and equity if instead they all stay."""

    def folds_by_hole(turn: Turn) -> Floats:
        if appraisal.folds_by_hole is not None:
            return appraisal.folds_by_hole
        chances: Floats = move_chances(bots[turn.seat], spot, turn)[FOLD_INDEX]
        return chances

    bet, place = spot.turn.after_bet(), spot.turn.position
    staying, folds = appraisal.ranges.copy(), 1.0
    live, pot = bet.live, bet.pot  # If those before have folded, and if they have called.
    for seat in (*bet.live[place + 1 :], *bet.live[:place]):
        facing = bet._replace(seat=seat, to_call=bet.stake - spot.paid[seat])
        folds *= float(appraisal.ranges[seat] @ folds_by_hole(facing._replace(live=live)))
        staying[seat] *= np.maximum(1 - folds_by_hole(facing._replace(pot=pot)), 1e-12)
        live, pot = tuple(each for each in live if each != seat), pot + facing.to_call
    return round(folds, 9), _equity(spot, staying)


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
