"""Sound play between two: one shipped strategy, and one solver for the last round."""
