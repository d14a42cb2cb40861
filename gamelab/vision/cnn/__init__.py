"""The convolutional network that reads a 50×50 picture of a hand, and how it learns."""
