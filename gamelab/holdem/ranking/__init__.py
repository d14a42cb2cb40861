"""What five, six or seven cards are worth."""
