"""An incident as a file: keeping its observations, exporting them, and diagnosing them again."""
