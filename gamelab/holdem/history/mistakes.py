"""The decisions that were wrong on what the player could see. No card shown later counts.

A tournament's prizes are in no history, so there a decision has to be wrong both in chips and on a
bubble, where losing costs the most.
"""

from collections.abc import Generator, Sequence
from dataclasses import replace
from typing import NamedTuple

from gamelab.errors import BadInput
from gamelab.holdem.history.hands import DECISIONS, HandHistory, Verb
from gamelab.holdem.history.listing import OwnHand
from gamelab.holdem.history.moments import moments_of
from gamelab.holdem.history.plausible_ranges import equity_bounds
from gamelab.holdem.history.short_stacks import ShortSpot, short_spot
from gamelab.holdem.pushfold.solution import Verdict, read_hand
from gamelab.holdem.pushfold.solver import solve
from gamelab.holdem.pushfold.table import Table, Turn
from gamelab.holdem.ranges.top_percent import top_cells
from gamelab.work import between

LEAST_COST = 0.25
"""In big blinds. Less is within what the assumptions could change."""
SETTLED_DEPTH = 15
"""Deeper than this many big blinds, people do not shove their best hands, as the solver does."""
RAKE = 0.05
BUBBLE_FACTOR = 2
"""How many times a chip lost can outweigh a chip won, near a tournament's prizes."""
BUBBLE_PRIZES = (50, 30, 20)


class Mistake(NamedTuple):
    own: OwnHand
    moment: int
    board: tuple[int, ...]
    cost: float
    """In big blinds."""
    deed: str
    """Such as "Folded on the river"."""
    why: str


def find_mistakes(hands: Sequence[OwnHand]) -> Generator[float | Mistake, None, None]:
    """Yield each mistake as it is found, and between them the share that is done."""
    unsolved = []
    for number, own in enumerate(hands):
        if own.hand.game.is_omaha or len(own.hand.players[own.player].cards) != 2:
            continue
        if mistake := _against_any_range(own):
            yield mistake
        elif (spot := short_spot(own.hand, own.player)) and _is_in_doubt(spot):
            unsolved.append((own, spot))
        yield 0.1 * number / len(hands)
    # Small tables are solved far sooner, so they come first.
    unsolved.sort(key=lambda each: _from_first_in(each[1])[0].seats)
    for number, (own, spot) in enumerate(unsolved):
        done = 0.1 + 0.9 * number / len(unsolved)
        if mistake := (yield from _against_the_solver(own, spot, done)):
            yield mistake


def _against_any_range(own: OwnHand) -> Mistake | None:
    """Judge a call or a fold against one player, after which nothing more can be bet."""
    hand = own.hand
    decisions = [action for action in hand.actions if action.verb in DECISIONS]
    at = max((at for at, each in enumerate(decisions) if each.player == own.player), default=None)
    if at is None or decisions[at].verb not in (Verb.FOLD, Verb.CALL) or not hand.big_blind:
        return None
    if len(hand.players) - sum(each.verb == Verb.FOLD for each in decisions[:at]) != 2:
        return None
    moment = moments_of(hand)[at]
    price = moment.price
    if price is None or price.more_bets:
        return None
    raises = sum(action.verb == Verb.RAISE for action in moment.before)
    least, most = equity_bounds(hand.players[own.player].cards, moment.board, raises > 1)
    pot = price.cost + price.prize
    where = f"on the {moment.title.lower()}" if moment.board else "before the flop"
    needs = f"A call needs {price.equity_needed:.0%}, and this hand has"
    if decisions[at].verb == Verb.CALL:
        if hand.has_bounties and moment.stacks[own.player] >= price.cost:
            return None
        cost, deed = price.cost - most * pot, f"Called {hand.money(price.cost)} {where}"
        why = f"{needs} at most {most:.0%} against any plausible range, bluffs included."
    else:
        cost, deed = least * pot - price.cost, f"Folded for {hand.money(price.cost)} {where}"
        why = f"{needs} {least:.0%} even against the tightest plausible range."
        if hand.tournament and len(hand.players) > 2:
            margin = (BUBBLE_FACTOR - 1) * (1 - least) * price.cost
        else:
            margin = 0 if hand.tournament else RAKE * least * pot
        if cost <= margin:
            return None
    cost /= hand.big_blind
    return Mistake(own, at, moment.board, cost, deed, why) if cost >= LEAST_COST else None


def _is_in_doubt(spot: ShortSpot) -> bool:
    """Whether it is worth solving. The best hands always go all in, and the worst seldom can."""
    if spot.goes_all_in is None or spot.depth > SETTLED_DEPTH:
        return False
    cell = read_hand(spot.hand)
    if spot.goes_all_in:
        return cell not in top_cells(3)
    is_early = not spot.turn.after and spot.table.seats - spot.turn.seat > 3
    is_suited = spot.hand[1] == spot.hand[3]
    return not is_early or spot.depth < 4 or cell in top_cells(60 if is_suited else 35)


def _against_the_solver(
    own: OwnHand, spot: ShortSpot, done: float
) -> Generator[float, None, Mistake | None]:
    hand = own.hand
    if spot.goes_all_in and _may_win_a_bounty(hand, spot):
        return None
    sign, margin = -1 if spot.goes_all_in else 1, 0.0
    if not hand.tournament and not spot.goes_all_in:
        margin = RAKE * spot.depth * (1 if spot.turn.after else 0.5)
    # The smaller table clears most hands quickly. Only the whole one counts the folded cards.
    for table, turn in (_from_first_in(spot), (spot.table, spot.turn)):
        in_chips = yield from _verdict(table, turn, spot.hand, done)
        if in_chips is None or (cost := sign * in_chips.big_blinds) < LEAST_COST + margin:
            return None
        held = in_chips.hand
        if table.seats == spot.table.seats:
            break
    if hand.tournament and spot.table.seats > 2:
        bubble = replace(spot.table, payouts=BUBBLE_PRIZES[: spot.table.seats - 1])
        on_bubble = yield from _verdict(bubble, spot.turn, spot.hand, done)
        if on_bubble is None or sign * on_bubble.big_blinds <= 0:
            return None
    doing = "calling" if spot.turn.after else "shoving"
    deed = ("Called a shove" if spot.turn.after else "Shoved") if spot.goes_all_in else "Folded"
    why = (
        f"With {held}, {doing} {'loses' if spot.goes_all_in else 'gains'} {cost:.2f} big "
        "blinds against the solver's ranges. Much tighter or looser players can change that."
    )
    depth = spot.table.depth(spot.turn)
    return Mistake(own, spot.moment, (), cost, f"{deed}, {depth:.1f} big blinds deep", why)


def _may_win_a_bounty(hand: HandHistory, spot: ShortSpot) -> bool:
    stacks, (seat, after) = spot.table.stacks, spot.turn
    rivals = (*after, *range(seat + 1, len(stacks)))
    return hand.has_bounties and any(stacks[rival] <= stacks[seat] for rival in rivals)


def _from_first_in(spot: ShortSpot) -> tuple[Table, Turn]:
    """The same question in chips without the seats that folded first, which is quicker to solve.

    Their antes stay in the pot as a big blind's ante, for which that seat gets the chips.
    """
    table, (seat, after) = spot.table, spot.turn
    first = min(seat, *after, table.seats - 2)
    *stacks, big_blind = table.stacks[first:]
    antes = sum(min(table.ante, stack) for stack in table.stacks[:first])
    if big_blind <= table.ante + table.big_blind:
        return table, spot.turn
    smaller = replace(
        table, stacks=(*stacks, big_blind + antes), big_blind_ante=table.big_blind_ante + antes
    )
    return smaller, Turn(seat - first, tuple(each - first for each in after))


def _verdict(
    table: Table, turn: Turn, hand: str, done: float
) -> Generator[float, None, Verdict | None]:
    solution = yield from between(done, done, solve(table))
    try:
        return solution.verdict(hand, *turn)
    except BadInput:  # The blinds left this seat no choice.
        return None
