"""The adaptive level. `level` puts the parts together; inside, a move is its place on the wheel."""
