"""The two ways to make the network's picture of a hand."""
