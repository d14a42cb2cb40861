import re
from itertools import pairwise
from random import Random

import pytest

from gamelab.rps import FIVE, THREE, Move, Opponent, Tells
from gamelab.rps.match.played import Played
from gamelab.rps.opponents.adaptive import guard
from gamelab.rps.players.csv_games import replay
from gamelab.rps.rules import beats, outcome, points
from tests.rps.people import signaller

both_games = pytest.mark.parametrize("moves", [THREE, FIVE], ids=["three", "five"])


def play(opponent, player, rounds):
    """The computer's points in each round. `player` sees the (player, computer) pairs so far."""
    history = []
    for _ in range(rounds):
        thrown, move = player(history), opponent.choose()
        opponent.observe(thrown, move)
        history.append((thrown, move))
    return [points(move, thrown) for thrown, move in history]


def beater(move, moves):
    return next(each for each in moves if beats(each, move))


def noise(luck):
    return Tells(*(luck.random() for _ in range(7)), tuple(luck.sample((0.6, 0.3, 0.1), 3)))


def test_it_plays_through_plain_strings_and_leaves_no_file(home):
    opponent = Opponent(level="adaptive", seed=1)
    move = opponent.choose()
    assert isinstance(move, Move)
    assert move in ("rock", "paper", "scissors")
    opponent.observe(player="rock", computer=move)
    assert not home.exists()


def test_bad_arguments_are_named():
    with pytest.raises(ValueError, match="'hard' is not a level"):
        Opponent("hard")
    with pytest.raises(ValueError, match="'spock' is not a move"):
        Opponent().observe("spock", "rock")
    with pytest.raises(ValueError, match="The moves are"):
        Opponent(moves=THREE[:2])
    with pytest.raises(ValueError, match="A tell is a number"):
        Opponent().choose(Tells(smile=float("nan")))


@pytest.mark.parametrize("level", ["adaptive", "random"])
def test_a_seed_repeats_a_game(level):
    def game(seed):
        luck = Random(0)
        return play(Opponent(level, seed), lambda history: luck.choice(THREE), 100)

    assert game(1) == game(1) != game(2)


@both_games
@pytest.mark.parametrize("habit", ["constant", "cycle", "beat its last", "win-stay", "long loop"])
def test_it_learns_habits(moves, habit):
    loop = Random(2).choices(moves, k=11)

    def player(history):
        last, its_last = history[-1] if history else (moves[0], moves[0])
        following = moves[(moves.index(last) + 1) % len(moves)]
        return {
            "constant": moves[-1],
            "cycle": following,
            "beat its last": beater(its_last, moves),
            "win-stay": last if beats(last, its_last) else following,
            "long loop": loop[len(history) % len(loop)],
        }[habit]

    assert sum(play(Opponent(seed=1, moves=moves), player, 120)[70:]) >= 44


@both_games
def test_a_player_with_a_copy_of_it_gains_little_and_is_caught_when_they_stop(moves):
    opponent, copy = Opponent(seed=1, moves=moves), Opponent(seed=2, moves=moves)

    def farmer(history):
        if history:
            copy.observe(*history[-1])
        copy.choose()
        odds = copy.thinking.odds
        return beater(max(moves, key=lambda x: sum(odds[y] * points(x, y) for y in moves)), moves)

    assert sum(play(opponent, farmer, 400)) > -60  # Unguarded, it would lose nearly every round.
    assert sum(play(opponent, lambda history: "rock", 120)[-40:]) == 40


def test_the_guard_bounds_the_expected_loss_whatever_happens():
    luck = Random(0)
    for bias in (0.0, 0.3, 0.5):
        purse, total = guard.Guard(), 0.0
        for rounds in range(1, 2000):
            # A sly player gives away rounds while little is staked.
            result = 1 if purse.trust < 0.5 and luck.random() < 2 * bias else -1
            total += purse.trust * result
            purse.settle(result)
            assert -total <= guard.ALLOWANCE + rounds * guard.SMALLEST / guard.BOLD


@both_games
@pytest.mark.parametrize("sign", ["hand", "smile"])
def test_a_tell_is_learned_whatever_it_means(moves, sign):
    luck = Random(3)
    levels = dict(zip(moves, luck.sample(range(len(moves)), len(moves)), strict=True))
    game = []
    for _ in range(150):
        move = luck.choice(moves)
        look = 0.1 + 0.02 * levels[move] + 0.004 * luck.random()  # A faint one, too.
        game.append(Played(move, luck.choice(moves), noise(luck)._replace(**{sign: look})))
    opponent = Opponent(seed=1, moves=moves)
    assert sum(replay(game, opponent)[100:]) >= 45
    reads = [(opponent.choose(played.tells), opponent.thinking.read)[1] for played in game[:10]]
    assert {read.sign for read in reads if read} == {sign}


def test_it_says_what_it_saw_and_what_habit_would_have_played():
    game = signaller(Random(1), 50, {Move.PAPER: "smile"})
    watching, blind, kinds = Opponent(seed=1), Opponent(seed=1), set()
    for number, played in enumerate(game):
        move, by_habit = watching.choose(played.tells), blind.choose()
        read, reason = watching.thinking.read, watching.thinking.reason
        if blind.thinking.prediction:  # Until its guard makes it play at random.
            assert (read.instead_of if read else move) == by_habit
        else:
            break
        if read and number > 15:
            kinds.add(read.seen)
            smiled = played.player == "paper"
            assert read.seen == ("you were smiling" if smiled else "you were not smiling")
            throw, hits, tries = re.search(r"threw (\w+) (\d+) times? in (\d+)", reason).groups()
            alike = [x.player for x in game[:number] if (x.player == "paper") == smiled]
            assert (alike.count(throw), len(alike)) == (int(hits), int(tries))
        for opponent in (watching, blind):
            opponent.observe(played.player, played.computer)
    assert len(kinds) == 2


def test_tells_that_are_noise_earn_no_weight():
    luck, opponent = Random(4), Opponent(seed=1)
    replay([Played(*luck.choices(THREE, k=2), noise(luck)) for _ in range(150)], opponent)
    for _ in range(20):
        opponent.choose(noise(luck))
        assert opponent.thinking.tells == pytest.approx(dict.fromkeys(THREE, 1 / 3), abs=0.08)


def test_choosing_again_leaves_no_trace():
    luck, calm, restless = Random(5), Opponent(seed=1), Opponent(seed=1)
    for _ in range(30):
        played = Played(*luck.choices(THREE, k=2), noise(luck))
        restless.choose(noise(luck))
        restless.choose(played.tells)
        restless.observe(played.player, played.computer)
        calm.observe(*played[:3])
    tells = noise(luck)
    calm.choose(tells), restless.choose(tells)
    assert calm.thinking.odds == restless.thinking.odds


@both_games
def test_what_it_says_is_true(moves):
    """Count each kind of sentence again from the history."""
    luck, opponent, history, kinds = Random(6), Opponent(seed=1, moves=moves), [], set()
    steps = {"repeated": 0, "copied": 0, "threw what beats": 1, "threw what loses to": -1}
    step, results = f"({'|'.join(steps)})", {"winning": "win", "losing": "loss", "tying": "tie"}
    went = r"you (?:stayed on|moved to) (\w+)"

    def recount(words):
        pairs = [(a, b[0]) for a, b in pairwise(history)]
        if found := re.fullmatch(r"you have thrown (\w+)", words):
            return 0, [x == found[1] for x, _ in history]
        if found := re.fullmatch(rf"after (\w+) {went}", words):
            return 1, [x == found[2] for (last, _), x in pairs if last == found[1]]
        if found := re.fullmatch(r"after its (\w+) you threw (\w+)", words):
            return 2, [x == found[2] for (_, its), x in pairs if its == found[1]]
        if found := re.fullmatch(rf"after (\w+) with (\w+) {went}", words):
            wanted = results[found[1]], found[2]
            return 3, [x == found[3] for a, x in pairs if (outcome(*a), a[0]) == wanted]
        if found := re.fullmatch(rf"after (\w+) then (\w+) {went}", words):
            twos = [((a[0], b[0]), x) for (a, _), (b, x) in pairwise(pairs)]
            return 4, [x == found[3] for two, x in twos if two == found.group(1, 2)]
        found = re.fullmatch(rf"(?:after a (\w+) )?you {step} (your|its) last move", words)
        side, pairs = found[3] == "its", [x for x in pairs if found[1] in (None, outcome(*x[0]))]
        return 5, [points(x, a[side]) == steps[found[2]] for a, x in pairs]

    for number in range(250):
        move, thinking = opponent.choose(), opponent.thinking
        assert sum(thinking.odds.values()) == pytest.approx(1)
        assert thinking.prediction is None or beats(move, thinking.prediction)
        if found := re.fullmatch(r"(.*) (\d+) times in (\d+)\.", thinking.reason):
            kind, hits = recount(found[1].lower())
            assert (sum(hits), len(hits)) == (int(found[2]), int(found[3])), thinking.reason
            kinds.add(kind)
        liked = [moves[0], *history[-1]][number // 90] if history else moves[0]
        history.append((liked if luck.random() < 0.3 else luck.choice(moves), move))
        opponent.observe(*history[-1])
    assert len(kinds) >= 5
