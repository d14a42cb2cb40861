"""Labelled pictures: in memory, in files, and in the user's own store."""
