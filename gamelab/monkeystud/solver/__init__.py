"""Game-theoretic play between two players."""
