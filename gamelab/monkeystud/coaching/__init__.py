"""Advice on a decision, the review of a game, and puzzles."""
