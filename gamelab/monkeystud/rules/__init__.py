"""Cards, hands, games and their histories."""
