"""The fair round, and the reading of throws and tells."""
