"""Equity, counted exactly or sampled. `equity` chooses which."""
