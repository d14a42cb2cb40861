"""The MonkeyStud tab."""
