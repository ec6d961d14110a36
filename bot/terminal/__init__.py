"""The terminal: what the commands print and ask."""
