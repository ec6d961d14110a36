"""From an alert to a fix that held: group, diagnose, explain, check, remedy, verify, remember."""
