"""Frames from a camera or a recording, and the threads that look at them."""
