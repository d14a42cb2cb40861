"""How soon a planted tell is found, and how often the innocent are accused. About ten minutes.

python -m benchmarks.giveaways [PLAYERS]
"""

import sys
from random import Random
from statistics import median

from gamelab.rps import THREE
from gamelab.rps.players.giveaways.study import study
from gamelab.stats import rate_interval
from tests.rps import people

LONGEST = 200


def share(measure, outcomes):
    rate, low, high = rate_interval(sum(outcomes), len(outcomes))
    print(f"{measure:<64}{rate:6.1%} ({low:.1%} to {high:.1%}, of {len(outcomes)})", flush=True)


def planted(title, players, **manner):
    guessed, proved, alone = [], [], []
    for seed in range(players):
        luck = Random(f"signal {seed}")
        sign, move = luck.choice(list(people.EXPRESSIONS)), luck.choice(THREE)
        game = people.signaller(luck, 100, {move: sign}, **manner)
        guess = study(game[:12]).best_guess
        guessed.append(guess is not None and (guess.split.sign, guess.move) == (sign, move))
        proved.append(next((n for n in range(6, 100) if (sign, move) in tells(game[:n])), 100))
        alone.append(tells(game) == [(sign, move)])
    share(f"{title}: guessed after 12 rounds", guessed)
    print(f"{'  rounds until it is proved, median':<64}{median(proved):5.0f}")
    share("  the one tell named after 100 rounds", alone)


def tells(game):
    return [(each.sign, each.move) for each in study(game).giveaways if each.kind == "tell"]


def accused(player, players, accuse, every=1):
    games = (player(Random(f"innocent {seed}"), LONGEST) for seed in range(players))
    return [any(accuse(game[:n]) for n in range(every, LONGEST + 1, every)) for game in games]


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 200
    planted("A plain signal", count)
    planted("Half as large", count // 2, size=0.3)
    planted("Forgotten one time in five", count // 2, forgets=0.2)
    anything = accused(people.random_player, count, lambda game: study(game).giveaways)
    share("Random players accused of anything within 200 rounds", anything)
    of_a_tell = accused(people.creature_of_habit, count // 4, tells, every=20)
    share("Players with habits alone accused of a tell, every 20 rounds", of_a_tell)
