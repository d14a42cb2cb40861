"""`python -m gamelab.holdem.order` has the engine write `hand_order.csv` again."""

from collections import deque

from gamelab.holdem.engine.equity import Options, stream
from gamelab.holdem.ranges import combos
from gamelab.holdem.ranges.top_percent import FILE
from gamelab.holdem.scenario import Scenario
from gamelab.paths import atomic_write


def order_csv() -> str:
    last = deque(stream(Scenario().spot(), Options(exact=True, focus=0)), maxlen=1)[0]
    assert last.hands is not None
    equities = last.hands.by_cell().equities()
    return "".join(
        f"{combos.cell_name(cell)},{equities[cell]:.9f}\n" for cell in (-equities).argsort()
    )


if __name__ == "__main__":
    with atomic_write(FILE) as file:
        file.write(order_csv().encode())
