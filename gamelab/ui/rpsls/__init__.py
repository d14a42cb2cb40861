"""The RPSLS tab: play against the CNN’s reading of your hand, and teach it your own."""
