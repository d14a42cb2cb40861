"""Omaha beside poker-equity, which is written in Rust. Needs the `bench` extra.

The two take turns on one thread each, from the same text, and ours also counts hand ranks. Every
turn has new hands. A ratio is the median over the turns, in CPU time.
"""

import random
import statistics
import time

import poker_equity

from gamelab import cards
from gamelab.holdem import calculate
from gamelab.holdem.games import OMAHA, OMAHA5
from gamelab.terminal import print_table

TURNS, TRIALS = 3, 1_000_000
PEER_NAMES = {OMAHA: "omaha", OMAHA5: "omaha_five"}
RACES = {  # The game, and how many random hands: with none, two known hands are counted exactly.
    "Exact, two known hands, preflop": (OMAHA, 0),
    "Sampled, against one random hand": (OMAHA, 1),
    "Sampled, against five": (OMAHA, 5),
    "Five cards: exact, two known hands, preflop": (OMAHA5, 0),
    "Five cards: sampled, against one random hand": (OMAHA5, 1),
}


def ours(game, hands, randoms):
    trials = TRIALS if randoms else None
    result = calculate([*hands, *["random"] * randoms], game=game.name, trials=trials, threads=1)
    return result.players[0].equity


def the_peer(game, hands, randoms):
    name, hands = PEER_NAMES[game], [*hands, *["*" * game.hand_size] * randoms]
    if not randoms:
        return poker_equity.exact_from_text(name, hands, "")["players"][0]["equity"]
    return poker_equity.chunk_from_text(name, hands, samples=TRIALS, threads=1)["players"][0][
        "equity"
    ]


def race(game, randoms):
    rng, size, times = random.Random(0), game.hand_size, []
    for _ in range(TURNS + 1):  # The first turn loads the kernels.
        dealt = rng.sample(cards.DECK, 2 * size)
        hands = [cards.names(dealt[:size]), cards.names(dealt[size:])][: 1 if randoms else 2]
        equities, seconds = [], []
        for runner in (ours, the_peer):
            start = time.process_time()
            equities.append(runner(game, hands, randoms))
            seconds.append(time.process_time() - start)
        assert abs(equities[0] - equities[1]) < (0.004 if randoms else 1e-9), (hands, equities)
        times.append([*seconds, seconds[1] / seconds[0]])
    own, peer, ratio = map(statistics.median, zip(*times[1:], strict=True))
    return f"{1000 * own:.2f}", f"{1000 * peer:.0f}", f"{ratio:.1f}"


if __name__ == "__main__":
    rows = [(name, *race(*spot)) for name, spot in RACES.items()]
    print_table(["Spot", "Ours, ms", "poker-equity, ms", "Times as fast"], rows)
