"""What goes on around the rounds: Catch my tell, reports, the leaderboard, and whose turn it is."""
