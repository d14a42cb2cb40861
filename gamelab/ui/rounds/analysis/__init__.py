"""What the computer sees, what it was thinking, and how well that works."""
