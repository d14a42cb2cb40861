"""Omaha's ranges in a decision: a row of weights over `SLICES` of a seat's hands, by strength."""

import math
from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache

import numpy as np

from gamelab import cards
from gamelab.arrays import Floats, Ints
from gamelab.errors import BadInput
from gamelab.holdem.hits.omaha_strength import SLICES, Ranked, ranked
from gamelab.holdem.omaha_spot import OmahaSpot
from gamelab.holdem.ranges.combos import Range
from gamelab.holdem.ranges.patterns import Pattern
from gamelab.holdem.ranking.omaha import Hands
from gamelab.holdem.study.values import Value

_DEALS = 100_000


def whole(spot: OmahaSpot) -> Floats:
    return np.ones((len(spot.seats), SLICES))


def strongest(weights: Floats, percent: float) -> Range:
    """The best part of a range: at least one slice."""
    return np.asarray(weights * (weights.cumsum() <= max(1, round(percent / 100 * weights.sum()))))


def narrowed(spot: OmahaSpot, weights: Floats) -> OmahaSpot:
    """The spot in which each player holds only the slices that have weight."""
    listed = {
        player: _held(spot, player, row)
        for player, row in enumerate(weights)
        if player not in spot.hands and not row.all()
    }
    return replace(spot, listed=listed).checked()


def chance(spot: OmahaSpot, weights: Floats, player: int, part: Floats) -> Value:
    """The chance that a player holds one part of their range, given everyone else's."""
    if player in spot.hands:
        return Value(float(part.sum() / weights[player].sum()))
    now, own = narrowed(spot, weights), _ranked(spot, spot.patterns[player])
    held, inside = (row[own.slices] > 0 for row in (weights[player], part))
    others = [hands for other, hands in now.ranged.items() if other != player]
    if not others or inside.sum() in (0, held.sum()):
        return Value(float(inside.sum() / held.sum()))
    random = np.random.default_rng(1)
    drawn = random.choice(np.flatnonzero(held), _DEALS)
    taken, fits = own.masks[drawn], np.ones(_DEALS, bool)
    for hands in others:
        theirs = random.choice(hands, _DEALS)
        fits, taken = fits & (taken & theirs == 0), taken | theirs
    if not (deals := int(fits.sum())):
        raise BadInput("The ranges can hardly ever be dealt together.")
    share = float(inside[drawn[fits]].mean())
    return Value(share, math.sqrt(share * (1 - share) / deals + deals**-2))


def ahead_and_behind(spot: OmahaSpot, player: int, rival: int) -> list[Floats]:
    """The slices of a rival's hands that now beat a known hand, and those that it beats."""
    behind, level, dealt = _standing(spot, player, spot.patterns[rival], None)
    return [
        np.asarray((dealt > 0) & side, float) for side in (behind + level == 0, behind == dealt)
    ]


def lead(
    spot: OmahaSpot, weights: Floats, player: int, rivals: Collection[int], card: int | None
) -> tuple[float, float]:
    """A known hand's share of the pot if it were shown down now, or after one more card, and the
    weight of the deals that leave that card. The rivals' cards do not block each other's."""
    sharing, deals = np.ones(1), 1.0  # The weight of being best together with 0, 1, 2… rivals.
    for rival in rivals:
        row = np.ones(SLICES) if rival in spot.hands else weights[rival]
        behind, level, dealt = _standing(spot, player, spot.patterns[rival], card) @ row
        sharing, deals = np.convolve(sharing, [behind, level]), deals * dealt
    won = float(sharing @ (1 / np.arange(1, len(sharing) + 1)))
    return (round(won / deals, 12) if deals else 0.0), deals


def lead_after_next_card(
    spot: OmahaSpot, weights: Floats, player: int, rivals: Collection[int]
) -> float:
    shares, deals = zip(
        *(lead(spot, weights, player, rivals, card) for card in spot.deck), strict=True
    )
    return float(np.average(shares, weights=deals))


@lru_cache(maxsize=9 * 46)
def _standing(spot: OmahaSpot, player: int, rival: Pattern, card: int | None) -> Floats:
    """In each slice of a rival's hands: how many a known hand beats, how many it ties, and all."""
    board = spot.board if card is None else (*spot.board, card)
    theirs, [own] = _ranked(spot, rival), Hands.of(spot.hands_of(player)).values(board)
    values, live = _hands(spot, rival).values(board), theirs.masks & cards.mask_of(board) == 0
    parts = (live & (values < own), live & (values == own), live)
    return np.array([np.bincount(theirs.slices[part], minlength=SLICES) for part in parts], float)


@lru_cache(maxsize=4)
def _hands(spot: OmahaSpot, pattern: Pattern) -> Hands:
    return Hands.of(_ranked(spot, pattern).masks)


def _ranked(spot: OmahaSpot, pattern: Pattern) -> Ranked:
    return ranked(spot.game, pattern, spot.board, ~cards.mask_of(spot.deck))


def _held(spot: OmahaSpot, player: int, row: Floats) -> Ints:
    own = _ranked(spot, spot.patterns[player])
    return np.asarray(own.masks[row[own.slices] > 0])
