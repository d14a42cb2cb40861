"""Programs that make the files that ship with Game Lab. `docs/tools.md` says how to run each."""
