"""A small shop that can be broken on purpose, so that triage has a real outage to look at."""
