"""The drawn table, which the Table and Replay pages share."""
