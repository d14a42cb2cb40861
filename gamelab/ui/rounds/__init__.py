"""The stage on which both hand games play their rounds."""
