"""The strongest play: a sound strategy solved ahead, left only as far as a rival has earned."""
