"""Asks the sources. All of a diagnosis's I/O is here."""
