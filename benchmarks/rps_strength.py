"""How well the adaptive opponent plays. About five minutes; name parts to run only those.

python -m benchmarks.rps_strength [people] [bots] [tells] [farming]

`people` reads GAMELAB_TEST_DATA, and `bots` needs the `bench` extra.
"""

import math
import os
import sys
from pathlib import Path
from random import Random
from unittest import mock

from gamelab.rps import FIVE, THREE, Opponent
from gamelab.rps.match.played import Played
from gamelab.rps.match.tells import TellCollector
from gamelab.rps.opponents.adaptive import fitting, level
from gamelab.rps.players.csv_games import read_games, replay
from gamelab.rps.rules import beats, points
from gamelab.stats import mean_interval
from gamelab.vision.tracking.face import Expression

FOLDS = 4
MATCHES = 8


def report(measure, values):
    mean, _, high = mean_interval(values)
    print(f"{measure:<58}{mean:7.1f} ± {high - mean:<5.1f}", flush=True)


def per_100(scores):
    return 100 * sum(scores) / len(scores)


def look(luck, shown):
    """Three seconds of a hand that shows a move (a fist, flat, or restless) and a fidgety face."""
    notebook = TellCollector(0.0)
    mouth, eyes, *moods = (luck.random() ** 2 for _ in range(6))
    for frame in range(1, 16):
        closed = {"rock": 0.9, "paper": 0.1, "scissors": 0.9 if frame % 4 < 2 else 0.1}[shown]
        face = Expression(
            luck.random() < eyes / 2,
            False,
            luck.random() < mouth,
            *(mood * luck.random() for mood in moods),
        )
        notebook.note(frame / 5, min(max(luck.gauss(closed, 0.1), 0), 1), face)
    return notebook.tells(3.0)


def people():
    """Replay, with each game scored by a prior that was fitted without it."""
    folder = Path(os.environ["GAMELAB_TEST_DATA"]) / "rps"
    games = read_games(folder / "brockbank_adaptive_bots.csv")
    examples = [fitting.examples(game) for game in games]
    others = [fitting.examples(game) for game in read_games(folder / "brockbank_fixed_bots.csv")]
    luck = Random(0)
    plain, noisy = [], []
    for fold in range(FOLDS):
        training = [each for number, each in enumerate(examples) if number % FOLDS != fold]
        *_, prior = fitting.fit(training + others, seed=fold)
        with mock.patch.object(level, "shipped_prior", return_value=prior):
            for seed in range(fold, len(games), FOLDS):
                plain.append(replay(games[seed], Opponent(seed=seed)))
                watched = [x._replace(tells=look(luck, luck.choice(THREE))) for x in games[seed]]
                noisy.append(replay(watched, Opponent(seed=seed)))
    report("People, replayed: points per 100 rounds", [*map(per_100, plain)])
    report("  their first 50 rounds", [per_100(each[:50]) for each in plain])
    report("  their first 10 rounds", [per_100(each[:10]) for each in plain])
    lost = [per_100(without) - per_100(with_) for without, with_ in zip(plain, noisy, strict=True)]
    report("  points lost when the tells are pure noise", lost)
    classic = [replay(game, Opponent("classic", seed)) for seed, game in enumerate(games)]
    report("  the classic level", [*map(per_100, classic)])


def bots():
    import pyspiel

    game = pyspiel.load_game("repeated_game(stage_game=matrix_rps(),num_repetitions=1000)")

    def match(name, seed):
        bot, opponent = pyspiel.make_roshambo_bot(1, name), Opponent(seed=seed)
        state = game.new_initial_state()
        while not state.is_terminal():
            ours, theirs = opponent.choose(), bot.step(state)
            state.apply_actions([THREE.index(ours), theirs])
            opponent.observe(THREE[theirs], ours)
        return state.returns()[0]

    returns = {
        name: [match(name, number * MATCHES + each) for each in range(MATCHES)]
        for number, name in enumerate(pyspiel.roshambo_bot_names())
    }
    sweeps = [sum(sweep) / len(sweep) for sweep in zip(*returns.values(), strict=True)]
    report(f"{len(returns)} RoShamBo bots, live: return per 1,000 throws", sweeps)
    for name in sorted(returns, key=lambda name: sum(returns[name]))[:3]:
        report(f"  hardest: {name}", returns[name])
    noise = 1.96 * math.sqrt(1000 * 2 / 3 / MATCHES)
    ahead = [name for name, each in returns.items() if sum(each) / MATCHES < -noise]
    print(f"  ahead by more than the {noise:.0f} of random play: {', '.join(ahead) or 'none'}")


def tells():
    """A random player whose hand shows the coming move 70% of the time, else another one."""

    def score(seed, meaning):
        luck = Random(f"player {seed}")
        game = []
        for _ in range(100):
            move = luck.choice(THREE)
            shown = move if luck.random() < 0.7 else luck.choice([x for x in THREE if x != move])
            game.append(Played(move, luck.choice(THREE), look(luck, meaning[shown])))
        return per_100(replay(game, Opponent(seed=seed))[29:])

    usual = dict(zip(THREE, THREE, strict=True))
    private = dict(zip(THREE, THREE[1:] + THREE[:1], strict=True))
    title = "A clench that shows 70%: per 100, rounds 30 to 100"
    report(title, [score(seed, usual) for seed in range(200)])
    report("  when a fist means scissors", [score(seed, private) for seed in range(200)])


def farming():
    """A player who runs their own copy of the opponent, and throws what beats it."""

    def score(seed, moves):
        opponent, copy = Opponent(seed=seed, moves=moves), Opponent(seed=seed + 1000, moves=moves)
        total = 0
        for _ in range(1000):
            # Its prediction is known even in the rounds where the copy's guard rolls the dice.
            copy.choose()
            odds = copy.thinking.odds
            best = max(moves, key=lambda move: sum(odds[x] * points(move, x) for x in moves))
            player = next(move for move in moves if beats(move, best))
            computer = opponent.choose()
            total += points(computer, player)
            opponent.observe(player, computer)
            copy.observe(player, computer)
        return total / 10

    for moves in (THREE, FIVE):
        title = f"A player with a copy of it, {len(moves)} moves: per 100 of 1,000"
        report(title, [score(seed, moves) for seed in range(20)])


if __name__ == "__main__":
    parts = {part.__name__: part for part in (people, bots, tells, farming)}
    print(f"{'Measure':<58}{'Result, 95%':>14}")
    for name in sys.argv[1:] or parts:
        parts[name]()
