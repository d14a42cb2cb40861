"""Hands that were played on PokerStars and GGPoker: read, balanced, and stepped through."""
