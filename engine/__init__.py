"""The agent: one loop, and the types that everything else speaks."""
