"""The user's own tools, inspectors and log sources."""
