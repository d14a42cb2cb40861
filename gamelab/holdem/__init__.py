"""Texas Hold'em odds.

>>> from gamelab.holdem import calculate
>>> round(calculate(["AhKh", "QsQd"]).players[0].equity, 4)
0.4621
"""

from gamelab.holdem.api import calculate, rank_hand, read_histories, read_range, solve_push_fold
from gamelab.holdem.results import Odds, Result

__all__ = [
    "Odds",
    "Result",
    "calculate",
    "rank_hand",
    "read_histories",
    "read_range",
    "solve_push_fold",
]
