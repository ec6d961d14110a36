"""All state, in SQL. Replicas share it and never talk to each other."""
