"""The coach: its worths against play-outs with the real bots, and its speed.

python -m benchmarks.coach worths|accuracy|speed
"""

import sys
import time
from statistics import correlation
from unittest.mock import patch

from gamelab.monkeystud.coaching.accuracy import accuracy
from gamelab.monkeystud.coaching.coach import Coach
from gamelab.monkeystud.coaching.review import review
from gamelab.monkeystud.rules.game import STARTING_CHIPS
from gamelab.monkeystud.rules.hand_state import FOLD_INDEX
from gamelab.monkeystud.table.monkeys import FIXED_RULES, MONKEYS
from gamelab.stats import Z95, mean_interval
from gamelab.work import finish
from tests.monkeystud.coaching.real_play import following_the_coach, play_outs
from tests.monkeystud.luck import gain_less_luck
from tests.monkeystud.sparring import play_game
from tests.monkeystud.spots import dealt

FIRST_TURN = dealt("8h 7c", "2c 5s", chips=1000, ante=20)
AT_THE_CANOPY = dealt(
    "2c 5h", "3d 2h", "7c 7h", "2s 9s", "8c 3h", "9c 6d", moves="FBF", chips=1000, ante=2
)
THREE_LEFT = dealt("9c 8c 7d", "2c 3d 6s", "4c 4d 8s", moves="CCC", chips=300, ante=10)
SPOTS = {
    **{MONKEYS[bot].name: (FIRST_TURN, {"b": bot}) for bot in FIXED_RULES},
    "Abacus and Bonkers": (THREE_LEFT, {"b": "p_odds", "c": "p_random"}),
    "The Canopy": (
        AT_THE_CANOPY,
        {"a": "p_random", "b": "p_raiser", "c": "p_odds", "e": "p_computer", "f": "p_shark"},
    ),
}


def advise(hand, bots):
    return finish(Coach().advise(hand.view(hand.to_act), bots))


def plus_or_minus(values, digits=0):
    mean, _, high = mean_interval(values)
    return f"{mean:.{digits}f} ±{high - mean:.{digits}f}"


def worths(count=500):
    """To save time, a later turn among several gets a tenth of the coach's usual deals."""
    print(f"The coach's worth, and the mean of {count} play-outs that follow the coach")
    for name, (hand, bots) in SPOTS.items():
        advice, later = advise(hand, bots), following_the_coach(bots)
        for option in advice.options:
            if option.move != FOLD_INDEX:
                with (
                    patch("gamelab.monkeystud.coaching.play_outs.DEALS_AT_ONCE", 100),
                    patch("gamelab.monkeystud.coaching.coach.TRIALS", 4000),
                ):
                    gains = play_outs(advice.view, bots, option.move, later, count, name)
                said = f"{option.worth:.0f} ±{Z95 * option.error:.0f}"
                print(
                    f"  {name:<20}{option.name:<14}{said:>10}{plus_or_minus(gains):>12}", flush=True
                )


def accuracy_and_luck(games=40):
    """Whether accuracy follows the player, and not the cards."""
    print(f"{games} quick games against Rumble: accuracy, and its correlation with the cards' luck")
    for player in ("p_random", "p_computer", "p_odds"):
        scores, lucks = [], []
        for number in range(games):
            hands = play_game([player, "p_raiser"], f"accuracy {number}", quick=True)[1]
            views = {n: hand.view("a") for n, hand in enumerate(hands)}
            scores.append(100 * accuracy(list(filter(None, review(views, {"b": "p_raiser"})))))
            lucks.append(hands[-1].chips["a"] - STARTING_CHIPS - sum(map(gain_less_luck, hands)))
        print(
            f"  {player:<12}{plus_or_minus(scores):>8}{correlation(scores, lucks):8.2f}", flush=True
        )


def speed():
    print("Seconds for advice in the first round, 500 antes deep, and in the second")
    for bot in FIXED_RULES:
        turns = [
            dealt("8h 7c 2d", "2s 5s 9d", moves=moves, chips=1000, ante=2) for moves in ("", "CC")
        ]
        print(
            f"  {MONKEYS[bot].name:<12}", *(f"{seconds(hand, {'b': bot}):7.3f}" for hand in turns)
        )
    print(f"  {'The Canopy':<12} {seconds(*SPOTS['The Canopy']):7.3f}")


def seconds(hand, bots):
    advise(hand, bots)  # It may have kernels to load.
    start = time.perf_counter()
    advise(hand, bots)
    return time.perf_counter() - start


if __name__ == "__main__":
    {"worths": worths, "accuracy": accuracy_and_luck, "speed": speed}[sys.argv[1]]()
