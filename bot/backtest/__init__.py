"""What triage would have made of the alerts that Prometheus recorded."""
