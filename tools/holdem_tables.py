"""Write Hold'em's two shipped tables again: `python -m tools.holdem_tables`."""

import csv
import io
from collections import deque

from gamelab.cards import RANKS
from gamelab.holdem.engine.equity import Options, stream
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


if __name__ == "__main__":
    for path, table in ((classes_file(), classes_csv), (top_percent.FILE, order_csv)):
        with atomic_write(path) as file:
            file.write(table().encode())
