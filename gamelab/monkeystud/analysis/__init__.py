"""What one seat can work out from its view: the spot and its odds."""
