"""Compile every kernel ahead of its first use: `python -m gamelab.precompile`.

A bundle's build runs this, and a clone does so in the background after its first install. It does
a little of each job, the likeliest first, since numba compiles only for the types that it is given.
"""

import os
import tempfile

import numpy as np

from gamelab.holdem import solve_push_fold
from gamelab.holdem.engine.precompile import warm_up
from gamelab.holdem.games import HOLDEM, OMAHA
from gamelab.monkeystud import Hand
from gamelab.monkeystud.arena import measures
from gamelab.monkeystud.arena.heads_up import FEWEST_HANDS, Setup
from gamelab.monkeystud.coaching.coach import Coach
from gamelab.monkeystud.hosting.entrants import PERSON, find
from gamelab.monkeystud.hosting.lineup import Lineup
from gamelab.monkeystud.rules.ranking import DECK
from gamelab.work import finish


def precompile() -> None:
    list(warm_up(HOLDEM))
    _bots()
    _coach()
    _training()
    solve_push_fold([10, 10, 10])
    list(warm_up(OMAHA))
    list(measures.compare(Setup(find(["p_odds", "p_random"]), FEWEST_HANDS, seed=0)))


def _bots() -> None:
    with Lineup(find(["p_master", "p_solver", "p_shark", "p_odds"]), seed=0) as lineup:
        lineup.play_game(0, quick=True)


def _coach() -> None:
    for players, rival in (("ab", "p_caller"), ("ab", PERSON), ("abc", "p_odds")):
        hand = Hand([(player, 20) for player in players], 1, DECK)
        while hand.to_act is not None:
            if hand.to_act == "a":
                finish(Coach().advise(hand.view("a"), dict.fromkeys(players[1:], rival)))
            hand.act("C")


def _training() -> None:
    from gamelab.vision.cnn import practice, training
    from gamelab.vision.pictures import Input

    samples = practice.practice(Input.LANDMARKS, 10, np.random.default_rng(0))
    list(training.train(samples, epochs=1))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["GAMELAB_HOME"] = home  # None of this is the user's play.
        precompile()
