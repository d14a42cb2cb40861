"""What hands make of a board, and ranges narrowed by it. Needs no engine."""
