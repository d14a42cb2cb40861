"""Ranges of hands, and how they are written. Needs no engine."""
