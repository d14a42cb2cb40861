"""The Samples page: see, play, relabel and delete what has been recorded."""
