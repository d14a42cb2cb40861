import json
import math
import re
from itertools import product
from random import Random

import numpy as np
import pytest
from scipy.stats import dirichlet_multinomial, multinomial

from gamelab.rps import FIVE, THREE, Tells
from gamelab.rps.match.played import Played
from gamelab.rps.players.csv_games import write_game
from gamelab.rps.players.giveaways.finding import log_mixture
from gamelab.rps.players.giveaways.study import study
from gamelab.rps.players.giveaways.tells import TellSearch
from gamelab.rps.rules import Outcome, beats, parse_move
from tests.commands import gamelab
from tests.rps import people
from tests.rps.players.in_process import rps

R, P, S = THREE


def spelled(letters, moves=THREE):
    luck = Random(0)
    return [Played(parse_move(letter), luck.choice(moves)) for letter in letters]


def titles(game, moves=THREE):
    return [giveaway.title for giveaway in study(game, moves).giveaways]


def test_shifts_are_counted_by_what_came_before():
    found = study([Played(R, S), Played(R, P), Played(P, P), Played(R, P), Played(P, R)])
    assert {result: habit.counts for result, habit in found.after.items()} == {
        Outcome.WIN: (1, 0, 0),
        Outcome.LOSS: (0, 2, 0),
        Outcome.TIE: (0, 0, 1),
    }
    assert found.throws.counts == (3, 2, 0)
    assert found.giveaways == study([]).giveaways == []


@pytest.mark.parametrize("expression", people.EXPRESSIONS)
def test_one_expression_is_one_giveaway_under_its_strongest_sign(expression):
    game = people.signaller(Random(1), 120, {S: expression})
    guess = study(game[:12]).best_guess
    assert (guess.split.sign, guess.move) == (expression, S)
    for rounds in (game[:25], game):
        (found,) = study(rounds).giveaways
        assert (found.kind, found.sign, found.move) == ("tell", expression, S)
        scissors = sum(played.player == S for played in rounds)
        counts = [int(each) for each in re.findall(r"\d+", found.detail)]
        assert counts == [scissors, scissors, 0, len(rounds) - scissors]


def test_two_expressions_are_two_giveaways():
    game = people.signaller(Random(2), 70, {P: "smile", R: "brow"})
    assert sorted(titles(game)) == ["Your brow gives away rock", "Your smile gives away paper"]


def test_a_signal_may_be_a_smile_that_stops_and_a_faint_one_is_not_called_a_smile():
    game = people.signaller(Random(3), 40, {P: "smile", S: "smile"})
    (found,) = study(game).giveaways
    assert found.detail.startswith("When you were not smiling, you threw rock")
    faint = [x._replace(tells=Tells(smile=0.1 if x.player == R else 0.04)) for x in game]
    assert study(faint).giveaways[0].detail.startswith("When you smiled more, you threw rock")


@pytest.mark.parametrize(
    ("letters", "moves", "title"),
    [
        ("rpsspr" * 10, THREE, "cycle: rock, paper, scissors, scissors, paper, rock"),
        ("rsp" * 7, THREE, "cycle: rock, scissors, paper"),
        ("rkl" * 8, FIVE, "cycle: rock, Spock, lizard"),
        ("s" * 20, THREE, "You tend to throw scissors"),
    ],
)
def test_one_way_of_playing_is_named_once(letters, moves, title):
    (found,) = titles(spelled(letters, moves), moves)
    assert found.endswith(title)


def test_a_player_who_changes_is_caught_in_their_latest_rounds():
    game = people.random_player(Random(4), 900) + spelled("rpsspr" * 8)
    (found,) = study(game).giveaways
    assert (found.kind, found.detail[:22]) == ("pattern", "In your last 50 rounds")


def test_an_opponent_that_provably_wins_is_named_when_nothing_else_is():
    throws = Random(5).choices(THREE, k=30)
    game = [Played(x, next(y for y in THREE if beats(y, x))) for x in throws]
    assert titles(game) == ["The computer is reading you"]


def test_a_face_that_only_shows_the_last_round_is_no_tell():
    for seed in range(4):
        found = study(people.creature_of_habit(Random(seed), 300))
        assert found.leaks["hand"].means[R] > found.leaks["hand"].means[P] + 0.2
        assert {giveaway.kind for giveaway in found.giveaways} == {"habit"}


def test_random_players_are_seldom_accused():
    games = [people.random_player(Random(seed), 60) for seed in range(25)]
    assert sum(any(titles(game[:n]) for n in (15, 30, 60)) for game in games) <= 1


def test_a_tells_evidence_averages_at_most_one_over_every_way_to_throw():
    """That is what makes it an e-value."""
    looks = [Tells(*[level] * 7) for level in (0.1, 0.9, 0.2, 0.6)]
    total = 0.0
    for throws in product(THREE, repeat=len(looks)):
        game = [Played(x, R, look) for x, look in zip(throws, looks, strict=True)]
        *_, evidence = TellSearch(game, THREE)._evidence(np.ones(len(game), bool))
        total += np.exp(evidence).sum()
    assert 0.1 < total / 3 ** len(looks) <= 1


def test_the_mixture_agrees_with_scipy():
    counts, prior = np.array([7, 0, 33]), (0.5, 2.0, 0.4)
    orders = multinomial.logpmf(counts, 40, [1 / 3] * 3) + 40 * math.log(3)
    expected = dirichlet_multinomial.logpmf(counts, prior, 40) - orders
    assert log_mixture(counts, prior) == pytest.approx(expected)


def test_the_command_gives_a_line_for_each_game(tmp_path):
    path, lines = tmp_path / "games.csv", []
    for name, game in (("z", people.signaller(Random(6), 30, {P: "smile"})), ("a", spelled("rp"))):
        write_game(path, name, game)
        lines += path.read_text("utf-8-sig").splitlines()
    path.write_text("\n".join(lines))
    first, second = map(json.loads, gamelab("rps", "giveaways", path, "--json").stdout.splitlines())
    (found,) = first["giveaways"]
    assert (found["kind"], found["sign"], found["move"]) == ("tell", "smile", "paper")
    assert first["best_guess"] == {"sign": "smile", "move": "paper"}
    assert (second["giveaways"], second["best_guess"]) == ([], None)
    assert found["text"] in rps("giveaways", path)
