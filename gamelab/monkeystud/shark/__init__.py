"""Play that adapts: learn each rival's habits, read their hole card from them, and exploit both."""
