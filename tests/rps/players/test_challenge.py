from random import Random

import pytest

from gamelab.rps import FIVE, THREE, Move, Tells
from gamelab.rps.players.challenge import Challenge
from gamelab.rps.rules import points
from tests.rps.people import look, signaller


def play(challenge, game):
    scores = []
    for played in game:
        move = challenge.choose(played.tells)
        challenge.observe(played.player, move)
        scores.append(points(move, played.player))
    return scores


def test_it_guesses_after_twelve_rounds_then_never_loses_and_proves_it():
    challenge, game = Challenge(THREE), signaller(Random(1), 20, {Move.ROCK: "brow"})
    play(challenge, game[:11])
    assert (challenge.guess, challenge.thinking.read) == (None, None)
    play(challenge, game[11:12])
    assert challenge.progress == "A guess · Your brow gives away rock"
    scores = play(challenge, game[12:])
    assert scores == [0 if played.player == "scissors" else 1 for played in game[12:]]
    assert challenge.certainty == "Proved"
    assert challenge.showing.endswith(f"won {sum(scores)}, tied {scores.count(0)} and lost 0.")


def test_a_round_without_the_face_does_not_count():
    challenge = Challenge(THREE)
    challenge.choose(Tells(hand=0.9))
    challenge.observe("rock", "rock")
    assert (challenge.rounds, "does not count" in challenge.progress) == ([], True)


@pytest.mark.parametrize("moves", [THREE, FIVE])
def test_one_who_gives_no_signal_gets_a_guess_at_most(moves):
    luck, challenge = Random(2), Challenge(moves)
    for _ in range(18):
        challenge.observe(luck.choice(moves), challenge.choose(look(luck)))
    assert (challenge.has_shown, challenge.certainty) == (True, "A guess")


def test_one_who_throws_only_rock_gets_no_guess():
    luck, challenge = Random(3), Challenge(THREE)
    for _ in range(13):
        challenge.observe("rock", challenge.choose(look(luck, "smile")))
    assert (challenge.has_guessed, challenge.guess) == (True, None)
