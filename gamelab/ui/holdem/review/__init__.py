"""Review the hands that you played: a list, a replay, and the winnings."""
