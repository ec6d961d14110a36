"""Chooses the fault that accounts for the alert, and says so. Pure functions."""
