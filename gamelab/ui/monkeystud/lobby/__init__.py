"""Where the Table page starts: the ladder, the record, and a game to resume."""
