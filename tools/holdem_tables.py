"""Write Hold'em's shipped tables again: `python -m tools.holdem_tables`."""

import csv
import io
from collections import Counter, deque
from itertools import combinations, permutations

import numpy as np

from gamelab.cards import DECK, RANKS
from gamelab.holdem.engine.equity import Options, stream
from gamelab.holdem.hits import flops
from gamelab.holdem.hits.filters import HITS, combos_by_hit
from gamelab.holdem.ranges import combos, top_percent
from gamelab.holdem.ranking.classes import CODES, all_classes, classes_file
from gamelab.holdem.scenario import Scenario
from gamelab.paths import atomic_write


def classes_csv() -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        (number, *(RANKS[rank] for rank in each.ranks), CODES[each.category], each.words)
        for number, each in enumerate(all_classes(), 1)
    )
    return text.getvalue()


def order_csv() -> str:
    last = deque(stream(Scenario().spot(), Options(exact=True, focus=0)), maxlen=1)[0]
    assert last.hands is not None
    equities = last.hands.by_cell().equities()
    return "".join(
        f"{combos.cell_name(cell)},{equities[cell]:.9f}\n" for cell in (-equities).argsort()
    )


def flop_hits_csv() -> str:
    def plainest(flop: tuple[int, ...]) -> tuple[int, ...]:
        swapped = ([13 * suits[c // 13] + c % 13 for c in flop] for suits in permutations(range(4)))
        return tuple(min(map(sorted, swapped)))

    counts = np.zeros((len(HITS), 169))
    for flop, alike in Counter(map(plainest, combinations(DECK, 3))).items():
        counts += [alike * combos.by_cell(flags * 1.0) for flags in combos_by_hit(flop).values()]
    rows = enumerate((counts / combos.CELL_SIZES).T.astype(int).tolist())
    lines = [["Hand", *HITS], *([combos.cell_name(cell), *map(str, row)] for cell, row in rows)]
    return "".join(f"{','.join(line)}\n" for line in lines)


if __name__ == "__main__":
    tables = {classes_file(): classes_csv, top_percent.FILE: order_csv, flops.FILE: flop_hits_csv}
    for path, table in tables.items():
        with atomic_write(path) as file:
            file.write(table().encode())
