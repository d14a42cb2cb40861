"""Hands and faces as landmarks, found by MediaPipe."""
