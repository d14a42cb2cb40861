"""Is the standard error of a Hold'em sample honest? Many seeds against the exact answer."""

import statistics

from gamelab.holdem import calculate
from gamelab.stats import Z95
from gamelab.terminal import print_table

SEEDS = 1_000
TRIALS = 20_000
SPOTS = {
    "A hand against a random one": (["AhJs", "random"], ""),
    "Five players on the flop": (["AhJs", *["random"] * 4], "2cJdQh"),
    "Overlapping ranges": (["QQ+", "TT+"], ""),
    "Weighted ranges": (["AA:0.5,KK,AKs:0.25", "QQ+,AKo:0.5", "22:0.01,76s"], ""),
    "A long shot": (["KsKd", "AsAh"], "Qd7c2h3s"),
    "Five ranges that rarely fit": (["QQ+,AK"] * 5, "2c7d9h"),
    "Three that need their rare hands": (["AA,72o:0.0001", "AA,K3s:0.0002", "AA,JTs:0.00005"], ""),
}


def coverage(players, board):
    truth = calculate(players, board, exact=True).players[0].equity
    samples = (
        calculate(players, board, trials=TRIALS, seed=seed, threads=1).players[0]
        for seed in range(SEEDS)
    )
    misses = [(odds.equity - truth) / odds.std_error for odds in samples]
    within = statistics.fmean(abs(miss) < Z95 for miss in misses)
    spread, bias = statistics.stdev(misses), statistics.fmean(misses)
    return f"{truth:.2%}", f"{within:.1%}", f"{spread:.2f}", f"{bias:+.2f}"


if __name__ == "__main__":
    rows = [(name, *coverage(*spot)) for name, spot in SPOTS.items()]
    header = ["Spot", "Exact equity", "Inside the 95% interval", "Real over stated error", "Bias"]
    print_table(header, [*rows, ("Ideal", "", "95.0%", "1.00", "0.00")])
