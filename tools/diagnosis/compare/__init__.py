"""Ranks components by how they changed, for what no inspector knows. Pure functions."""
