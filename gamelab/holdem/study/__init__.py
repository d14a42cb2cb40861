"""What a player learns from the equities: hits, outs, streets and prices."""
