"""Where a bot's chips go, and which of its habits cost it most."""
