"""Reads a cluster for a diagnosis, outward from the alert."""
