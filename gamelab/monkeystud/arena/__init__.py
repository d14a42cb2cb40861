"""Bots against bots: tournaments, comparisons, leaks, and the speed check."""
