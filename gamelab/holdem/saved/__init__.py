"""Saved work as files and as text on the clipboard."""
