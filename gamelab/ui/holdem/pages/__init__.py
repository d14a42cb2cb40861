"""The study pages beside the table."""
