"""The order behind "top 15%": each hand's exact equity against one random hand."""

from bisect import bisect_right
from functools import cache
from itertools import accumulate
from pathlib import Path

from gamelab.holdem.ranges import combos

FILE = Path(__file__).with_name("hand_order.csv")


def top_cells(percent: float) -> list[int]:
    """The best whole hands that come nearest to this share of all combos, best first."""
    cells, middles = _order()
    count = bisect_right(middles, percent / 100 * combos.COUNT)
    return cells[: max(count, percent > 0)]


@cache
def _order() -> tuple[list[int], list[float]]:
    """The cells, and how many combos lie above the middle of each."""
    by_name = {combos.cell_name(cell): cell for cell in range(169)}
    cells = [by_name[line.split(",")[0]] for line in FILE.read_text("ascii").split()]
    sizes = [len(combos.CELL_COMBOS[cell]) for cell in cells]
    return cells, [end - size / 2 for end, size in zip(accumulate(sizes), sizes, strict=True)]
