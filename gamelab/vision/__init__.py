"""Hands and faces in pictures. Knows nothing of games."""
