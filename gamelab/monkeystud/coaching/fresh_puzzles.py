"""New puzzles, found by dealing hands against a monkey and asking the coach about one turn."""

import random
from collections.abc import Generator
from functools import cache

from gamelab.monkeystud.bots import BUILT_IN, Play
from gamelab.monkeystud.coaching.coach import Coach
from gamelab.monkeystud.coaching.puzzles import SOUND_RIVAL, Puzzle, has_clear_answer
from gamelab.monkeystud.hosting.entrants import PERSON
from gamelab.monkeystud.rules.hand import Hand, View
from gamelab.monkeystud.rules.hand_state import LAST_ROUND, legal_moves
from gamelab.monkeystud.rules.history import BET, CALL, MOVES
from gamelab.monkeystud.rules.ranking import DECK
from gamelab.monkeystud.table.monkeys import FIXED_RULES
from gamelab.monkeystud.table.rating import FIRST_RATING

ANTES = (30, 40, 50, 60)
"""The antes to choose from. They are high, since short stacks are quick to work out."""
NO_PUZZLE = 0.03
"""A hand that is this near to a sure win or loss asks nothing of the player."""
TRIES = 12
"""How many turns are weighed in the round that was drawn, before another round is drawn."""
NEAR, WIDENS = 150, 50
"""How far a puzzle's rating may be from the player's, and how much further with each turn weighed.
"""


def fresh_puzzle(rng: random.Random, rating: float = FIRST_RATING) -> Generator[None, None, Puzzle]:
    """Find a puzzle of about this rating. Its answer is drawn first, so that no move is a safe
    guess."""
    coach, answer = Coach(), rng.randrange(len(MOVES))
    monkey = cache(lambda bot: BUILT_IN[bot].make(rng))
    tries = 0
    while True:
        if tries % TRIES == 0:
            round = rng.randint(0, LAST_ROUND)
        view = None
        while view is None:
            yield None
            # Against a sound rival, only the last round is always solved on the real cards.
            bot = rng.choice([*FIXED_RULES, SOUND_RIVAL] if round == LAST_ROUND else FIXED_RULES)
            view = _deal_a_turn(monkey(bot), round, answer, rng)
        advice = yield from coach.advise(view, {"a": PERSON, "b": bot})
        if advice and advice.best.move == answer and has_clear_answer(advice):
            is_near = abs(Puzzle(advice).rating - rating) <= NEAR + WIDENS * tries
            if is_near and NO_PUZZLE < advice.equity < 1 - NO_PUZZLE:
                return Puzzle(advice)
        tries += 1


def _deal_a_turn(rival: Play, round: int, answer: int, rng: random.Random) -> View | None:
    """Play a hand up to a turn in this round at which the answer is one of the moves, if it has
    one."""
    chips = rng.randrange(400, 1601, 10)
    seats = rng.sample([("a", chips), ("b", 2000 - chips)], 2)
    hand = Hand(seats, rng.choice(ANTES), rng.sample(DECK, 8), rng)
    while hand.to_act is not None and len(hand.cards("a")) <= round + 2:
        if hand.to_act == "b":
            hand.act(rival(*hand.view("b")))
            continue
        moves = legal_moves(hand.to_call > 0, hand.to_raise > 0)
        if answer in moves and len(moves) > 1 and len(hand.cards("a")) == round + 2:
            return hand.view("a")
        hand.act(rng.choice([CALL, CALL, CALL, BET]))
    return None
