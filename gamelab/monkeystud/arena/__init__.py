"""Bots against bots: tournaments, standings and the speed check."""
