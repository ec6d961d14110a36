"""`pulseagent mcp`: the reading tools, the diagnosis and the incidents, for a coding agent."""
