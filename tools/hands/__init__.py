"""Make the networks that read hands."""
