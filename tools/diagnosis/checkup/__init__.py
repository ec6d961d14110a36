"""With no alert: what is at fault now, what soon will be, and what cannot be seen."""
