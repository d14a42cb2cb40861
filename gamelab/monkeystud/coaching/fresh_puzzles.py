"""New puzzles, found by letting the solver play both seats.

One solution covers every hole card, so each turn is tried with several that could have got there.
"""

import random
from collections.abc import Generator, Iterator

from gamelab.monkeystud.analysis import odds
from gamelab.monkeystud.analysis.spot import Spot, read_spot
from gamelab.monkeystud.coaching.advice import Advice
from gamelab.monkeystud.coaching.coach import Coach
from gamelab.monkeystud.coaching.puzzles import CLEAR_SHARE, Puzzle, has_clear_answer
from gamelab.monkeystud.rules.hand import Hand, View
from gamelab.monkeystud.rules.hand_state import FIRST_ROUND
from gamelab.monkeystud.rules.history import CALL, MOVES
from gamelab.monkeystud.rules.ranking import DECK
from gamelab.monkeystud.solver.follower import Follower, Reading

ANTES = (30, 40, 50, 60)
"""The antes to choose from. They are high, since short stacks solve quickly and fully."""
NO_PUZZLE = 0.03
"""A hand that is this near to a sure win or loss asks nothing of the player."""
TRIES = 4
"""How many other hole cards are tried at each turn."""


def fresh_puzzle(rng: random.Random) -> Generator[None, None, Puzzle]:
    """Find a puzzle. Its answer is drawn first, so that no move is a safe guess."""
    follower, answer = Follower(), rng.randrange(len(MOVES))
    coach = Coach()
    while True:
        for turn in (yield from _solved_turns(follower, rng)):
            for view in _with_other_holes(*turn, answer, rng):
                advice = yield from coach.advise(view)
                if advice and advice.best.move == answer and _is_puzzle(advice):
                    return Puzzle(advice)
        yield None


def _is_puzzle(advice: Advice) -> bool:
    return has_clear_answer(advice) and NO_PUZZLE < advice.equity < 1 - NO_PUZZLE


def _solved_turns(
    follower: Follower, rng: random.Random
) -> Generator[None, None, list[tuple[View, Spot, Reading]]]:
    """Play one hand, and return those of its turns that were solved on the real cards."""
    turns = []
    chips = rng.randrange(400, 1601, 10)
    hand = Hand([("a", chips), ("b", 2000 - chips)], rng.choice(ANTES), rng.sample(DECK, 8), rng)
    while hand.to_act is not None and (spot := read_spot(*(view := hand.view(hand.to_act)))):
        reading = yield from follower.read(spot)
        if reading and spot.turn.round > FIRST_ROUND:
            turns.append((view, spot, reading))
        mix = reading.policy.mix[:, spot.hole].tolist() if reading else None
        hand.act(rng.choices(MOVES, mix)[0] if mix else CALL)
    return turns


def _with_other_holes(
    view: View, spot: Spot, reading: Reading, answer: int, rng: random.Random
) -> Iterator[View]:
    """The same turn with other hole cards, which the solver plays this way so far and now as
    `answer`."""
    likely = reading.ranges[spot.turn.seat] * odds.unseen(spot.ups)
    fitting = (likely > likely.max() / 4) & (reading.policy.mix[answer] >= CLEAR_SHARE)
    holes = [DECK[hole] for hole in fitting.nonzero()[0]]
    for hole in rng.sample(holes, min(TRIES, len(holes))):
        yield view._replace(hand=[hole, *view.hand[1:]])
