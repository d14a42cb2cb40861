"""`python -m monkeystud` is the `monkeystud` command."""

from gamelab.cli import monkeystud_main

if __name__ == "__main__":
    monkeystud_main()
