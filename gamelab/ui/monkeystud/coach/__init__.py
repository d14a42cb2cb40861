"""The coach's advice, which the table, the review and the puzzles all show."""
