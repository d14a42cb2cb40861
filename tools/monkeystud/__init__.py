"""Make the strategies that the MonkeyStud bots play."""
