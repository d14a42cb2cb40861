"""The rock-paper-scissors tab."""
