"""The parts that need no store: sources, models, notes and tools."""
