"""Traces, from Jaeger and Tempo."""
