"""People: their recorded rounds, and what those give away."""
