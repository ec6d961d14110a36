"""What each message of an incident says."""
