"""How narrow the interval of `compare` is, how often it holds the truth, and its false calls."""

import argparse
import random
import runpy
import statistics
import tempfile
from pathlib import Path

from benchmarks.arena_bots import bot
from gamelab.monkeystud import Hand
from gamelab.monkeystud.arena import heads_up, measures
from gamelab.monkeystud.bots import BUILT_IN
from gamelab.monkeystud.hosting.entrants import find
from gamelab.monkeystud.rules.game import play_out
from gamelab.stats import mean_interval
from gamelab.terminal import print_table

HANDS = 2000
WIDTHS = [
    ("p_computer", "p_random"),
    ("p_random", "p_raiser"),
    ("p_odds", "p_computer"),
    ("p_odds", "p_raiser", "p_random"),
    ("p_computer", "p_caller", "p_odds"),
    ("p_odds that bluffs", "p_odds"),
    ("p_odds that folds flushes", "p_odds"),
    ("p_computer that errs by its own dice", "p_computer"),
    ("p_shark", "p_odds"),
    ("p_shark", "p_computer"),
]
EQUALS = [
    ("p_computer that errs by its own dice", "p_computer that errs by its own dice"),
    ("p_caller", "p_raiser"),  # Neither folds, so the cards alone decide.
]
UNEQUALS = [
    ("p_odds", "p_computer"),
    ("p_computer that folds flushes", "p_computer", "p_raiser"),
]


def compare(bots, seed):
    *_, last = measures.compare(heads_up.Setup(find(bots), HANDS, seed))
    return last.result


def player(name, rng):
    return (
        BUILT_IN[name].make(rng)
        if name in BUILT_IN
        else runpy.run_path(Path(name, "bot.py"))["play"]
    )


def true_gain(bots, deals):
    """By playing a great many mirrored deals, with none of the estimator's code."""
    rng = random.Random(0)
    new, old, *third = (player(name, rng) for name in bots)

    def won(mine, rival, deal):
        hand = Hand(*deal)
        play_out(hand, lambda seat, *view: (mine if seat == "a" else rival)(seat, *view))
        return heads_up.antes_won("a", deal, hand)

    gains = []
    for number in range(deals):
        deal = heads_up.deal(*("ab", "ba")[number % 2], rng, None)
        lead = won(new, *(third or [old]), deal) - won(old, *(third or [new]), deal)
        gains.append(lead if third else lead / 2)
    return mean_interval(gains)


def title(names):
    return f"{names[0]} over {names[1]}" + "".join(f", against {each}" for each in names[2:])


def widths(folder, seeds):
    for names in WIDTHS:
        runs = [compare([bot(folder, each) for each in names], seed) for seed in range(seeds)]
        reach = statistics.fmean(each.gain.high - each.gain.value for each in runs)
        plain = statistics.fmean(each.plain_reach for each in runs)
        yield [title(names), f"± {reach:.3f}", f"± {plain:.3f}", f"{reach / plain:.2f}"]


def coverage(folder, seeds, deals):
    for names in EQUALS + UNEQUALS:
        bots = [bot(folder, each) for each in names]
        truth, _, high = (0, 0, 0) if names in EQUALS else true_gain(bots, deals)
        runs = [compare(bots, seed) for seed in range(seeds)]
        mean = mean_interval([each.gain.value for each in runs])
        yield [
            title(names),
            f"{truth:+.3f} ± {high - truth:.3f}",
            f"{mean.value:+.3f} ± {mean.high - mean.value:.3f}",
            f"{sum(each.gain.low <= truth <= each.gain.high for each in runs)} of {seeds}",
            str(sum(each.verdict != "unclear" for each in runs)),
            str(sum(each.hands < HANDS for each in runs)),
        ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["widths", "coverage"])
    parser.add_argument("--seeds", type=int)
    parser.add_argument("--deals", type=int, default=150_000, help="for each true gain")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if options.measure == "widths":
            header = ["Gain of", "compare", "Plain play", "Ratio"]
            print_table(header, widths(folder, options.seeds or 2))
        else:
            header = ["Gain of", "Truth", "Mean found", "Held the truth", "Verdicts", "Early stops"]
            print_table(header, coverage(folder, options.seeds or 100, options.deals))


if __name__ == "__main__":
    main()
