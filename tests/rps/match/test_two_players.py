import pytest

from gamelab.rps.match.gestures import NO_THROW, Reading
from gamelab.rps.match.phases import Phase
from gamelab.rps.match.seen import Pumping, Seen, Throw
from gamelab.rps.match.two_players import TwoPlayerMatch
from gamelab.rps.match.words import describe
from gamelab.rps.rules import THREE, Move


def play(*players):
    """Each player is when they throw and what, or None for one who only stands there."""
    time = 0.0
    match = TwoPlayerMatch(THREE, ("Ada", "Bo"), lambda: time)
    for frame in range(100):
        time = frame / 20
        seen = []
        for number, player in enumerate(players, 1):
            if player is None:
                seen.append(Seen())
            elif time < player[0]:
                seen.append(Seen(pumping=Pumping(number, 0, 1 + int(2 * time), time, 0, True)))
            else:
                seen.append(Seen(throw=Throw(number, 3, player[1], player[0])))
        match.see(time, seen)
    return match


ROCK, PAPER = Reading(Move.ROCK), Reading(Move.PAPER)


def test_throws_that_land_nearly_together_are_scored_once():
    match = play((1.5, ROCK), (1.7, PAPER))
    assert (match.score.wins, match.score.losses) == (0, 1)
    assert describe(match, True)[:2] == ("Bo wins", "Paper covers rock")
    match.take_out()
    assert (match.score.losses, match.score.taken_out) == (0, 1)


@pytest.mark.parametrize(
    ("left", "right", "why"),
    [
        ((2.1, PAPER), (1.5, ROCK), "Ada threw 0.6 s after Bo. Throw together."),
        ((1.5, ROCK), (9.0, PAPER), "Bo did not throw in time."),
        ((1.5, ROCK), None, "Bo did not throw."),
        ((1.5, Reading(None, NO_THROW)), (1.5, ROCK), f"Ada: {NO_THROW}"),
    ],
)
def test_a_void_names_whose_fault_it_was(left, right, why):
    match = play(left, right)
    assert (match.phase, match.why_void, match.score.rounds) == (Phase.VOID, why, [])
