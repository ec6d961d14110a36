"""`pulseagent init`: a few questions, a trial of each answer, and the two files of settings."""
