"""Seat a bot: in this process, or in one of its own with a deadline."""
