"""A thread, a web chat or a terminal, joined to one session and to the agent."""
