"""The camera that both hand games share, and its preview."""
