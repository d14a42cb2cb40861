"""What `import monkeystud` gives a bot beyond the original's names."""
