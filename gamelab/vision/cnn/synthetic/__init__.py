"""Generated hands, which the shipped models learn from."""
