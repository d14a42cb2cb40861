"""The computer player, at both its levels."""
