"""One fault is one thread: which alerts are new, where they go, and which incidents are one."""
