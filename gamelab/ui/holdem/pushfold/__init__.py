"""Push or fold: the stacks, every turn, and one turn's range with each hand's gain."""
