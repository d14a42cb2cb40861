"""Does the computer win more often than the third that luck gives it?"""

from collections.abc import Sequence
from itertools import accumulate

from gamelab.rps.match.played import Played
from gamelab.rps.rules import THREE, beats
from gamelab.stats import rate_interval

CHANCE = 1 / len(THREE)


def hits_so_far(rounds: Sequence[Played]) -> list[int]:
    return list(accumulate(int(beats(each.computer, each.player)) for each in rounds))


def verdict(hits: int, rounds: int) -> str:
    _, low, high = rate_interval(hits, rounds)
    if low > CHANCE:
        return "it is reading you"
    return "you are outfoxing it" if high < CHANCE else "could be luck"
