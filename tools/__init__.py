"""What the agent can look at and do, one source to a file or folder."""
