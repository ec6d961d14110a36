"""What changed in the code, from a clone, GitHub or GitLab."""
