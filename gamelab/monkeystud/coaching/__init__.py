"""Advice on a decision, and the review of a game."""
