"""MonkeyStud: stud poker with 32 cards."""
