"""Logs from every source, folded into one digest."""
