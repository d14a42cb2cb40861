"""Teach the network a player's hand, and judge the result."""
