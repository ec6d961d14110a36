"""Metrics and alerts: Prometheus, anything that speaks its API, and Alertmanager."""
