"""Texas Hold'em odds."""
