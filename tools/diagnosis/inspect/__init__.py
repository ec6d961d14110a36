"""One file for each technology: what it needs to see, and the faults that it can have. Pure functions."""
