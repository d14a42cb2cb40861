"""The drawn Hold'em table."""
