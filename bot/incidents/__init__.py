"""The values that the store and triage share. No I/O."""
