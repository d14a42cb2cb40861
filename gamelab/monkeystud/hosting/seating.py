"""Who sits at each game of a run that has more entrants than seats."""

import random
from collections.abc import Sequence

from gamelab.monkeystud.hosting.players import derive_seed
from gamelab.monkeystud.rules.hand import MAX_SEATS


def table_for(players: Sequence[str], number: int, games: int, seed: int) -> list[str]:
    """The table of one game, such that everyone plays equally often over the run.

    Games come in blocks of one for each player. A block shuffles the players into a queue, which
    goes round a whole number of times. The last block takes the games that are left over, and
    leaves some seats empty if it must. Only a run too short to seat everyone once is unequal.
    """
    count = len(players)
    if count <= MAX_SEATS:
        return list(players)
    last_block = max(games // count - 1, 0)
    block = min(number // count, last_block)
    length, place = games - block * count if block == last_block else count, number - block * count
    seats = MAX_SEATS * length // count * count or MAX_SEATS * length
    queue = random.Random(derive_seed(seed, "queue", block)).sample(players, count)
    first, end = (each * seats // length for each in (place, place + 1))
    return [queue[seat % count] for seat in range(first, end)]
