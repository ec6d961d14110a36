"""The changes that an operator has declared. Each is a tool that proposes, and runs only once approved."""
