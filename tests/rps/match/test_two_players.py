"""Two hands drawn frame by frame, through the sightings that a watcher would keep of them."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pytest

from gamelab.rps.match.gestures import NO_THROW, read_throw
from gamelab.rps.match.phases import Phase
from gamelab.rps.match.seen import Pumping, Seen
from gamelab.rps.match.showing import Sightings
from gamelab.rps.match.two_players import TwoPlayerMatch
from gamelab.rps.match.words import describe
from gamelab.rps.rules import THREE, Move
from tests.rps.match.table import PAPER, POINTING, ROCK, SCISSORS

PERIOD, RATE = 0.5, 15


class Player(NamedTuple):
    throw: object
    lands: float = 2.0
    beats: int = 3
    stroke: complex = -1j
    """From where the hand lands to the top of its stroke, in palm lengths."""
    opens: float = -0.1
    """When the shape forms, from the landing."""

    def at(self, time, seat):
        began = self.lands - self.beats * PERIOD
        phase = min(max(time - began, 0) / PERIOD, self.beats)
        height = (1 - math.cos(2 * math.pi * phase)) / 2
        place = ROCK.size * (4 * seat + self.stroke * height)
        shape = self.throw if time >= self.lands + self.opens else ROCK
        moved = replace(shape, points=shape.points + np.float32([place.real, place.imag, 0]))
        beats, landed = int(phase), began + int(phase) * PERIOD
        is_pumping = beats and self.stroke.imag and time < landed + 1.15
        return (
            READINGS[shape],
            moved,
            Pumping(seat, began, beats, landed, height, True) if is_pumping else None,
        )


READINGS = {shape: read_throw(shape) for shape in (ROCK, PAPER, SCISSORS, POINTING)}


def play(*players, seconds=4.0):
    time, sightings = 0.0, (Sightings(), Sightings())
    match = TwoPlayerMatch(THREE, ("Ada", "Bo"), lambda: time)
    for time in np.arange(0, seconds, 1 / RATE):
        seen = []
        for seat, player in enumerate(players):
            reading, hand, pumping = player.at(time, seat)
            sightings[seat].add(time, reading.move, hand)
            seen.append(Seen(reading, hand, sightings[seat].showing(time), pumping=pumping))
        match.see(time, seen)
    return match


@pytest.mark.parametrize(
    ("left", "right"),
    [
        (Player(ROCK), Player(PAPER, 2.15)),
        (Player(ROCK), Player(ROCK)),
        (Player(ROCK, stroke=-0.4), Player(SCISSORS)),  # Small, and forward.
        (Player(PAPER, stroke=-0.3 - 0.1j), Player(SCISSORS, beats=4)),
        (Player(SCISSORS, 1, beats=1), Player(ROCK, 1.1, beats=1)),
        (Player(PAPER, opens=-0.2), Player(SCISSORS, opens=0)),
    ],
)
def test_throws_that_land_together_are_scored_once(left, right):
    (played,) = play(left, right, seconds=7).score.rounds
    assert (played.player, played.rival) == (READINGS[left.throw].move, READINGS[right.throw].move)


@pytest.mark.parametrize(
    ("left", "right", "why"),
    [
        (Player(PAPER, 2.33), Player(ROCK), "Ada threw 0."),
        (Player(PAPER), Player(SCISSORS, 2.33), "Bo threw 0.3 s after Ada. Throw together."),
        (Player(SCISSORS), Player(ROCK, 2.33), "Bo threw 0."),
        (Player(PAPER), Player(SCISSORS, opens=0.27), "Bo threw 0."),
        (Player(PAPER), Player(ROCK, stroke=0j), "Bo did not throw."),
        (Player(POINTING), Player(PAPER), f"Ada: {NO_THROW}"),
    ],
)
def test_a_void_names_whose_fault_it_was(left, right, why):
    match = play(left, right, seconds=3.6)
    assert (match.phase, match.score.rounds) == (Phase.VOID, [])
    assert match.why_void.startswith(why)


def test_two_still_fists_are_counted_in():
    on_the_call = {"lands": 2.4, "stroke": 0j}
    match = play(Player(PAPER, **on_the_call), Player(ROCK, **on_the_call), seconds=8)
    assert [(x.player, x.rival) for x in match.score.rounds] == [("paper", "rock")]


def test_shapes_held_up_one_after_the_other_are_no_round():
    match = play(Player(PAPER, 0, stroke=0j), Player(SCISSORS, 1, stroke=0j), seconds=6)
    assert (match.phase, match.score.rounds) == (Phase.READY, [])
    assert "fists" in describe(match, True).detail


def test_either_throw_can_be_put_right():
    match = play(Player(ROCK), Player(PAPER))
    assert describe(match, True)[:2] == ("Bo wins", "Paper covers rock")
    match.take_out()
    assert (match.score.losses, match.score.taken_out) == (0, 1)
    match.put_right(Move.SCISSORS, seat=1)
    assert (match.score.wins, match.corrected) == (1, True)
