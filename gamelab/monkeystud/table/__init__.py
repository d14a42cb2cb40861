"""A game that people sit at, in the window or the terminal."""
