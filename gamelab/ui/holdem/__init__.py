"""The Hold'em odds tab."""
