"""Hands that were played on poker sites: read, balanced, stepped through and counted."""
