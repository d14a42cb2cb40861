"""`gamelab rps` and `gamelab rpsls`."""
