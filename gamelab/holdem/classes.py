"""`python -m gamelab.holdem.classes data/eq_classes.csv` writes the classes of hands again."""

import sys
from pathlib import Path

from gamelab.holdem.ranking.classes import classes_csv
from gamelab.paths import atomic_write

if __name__ == "__main__":
    with atomic_write(Path(sys.argv[1])) as file:
        file.write(classes_csv().encode())
