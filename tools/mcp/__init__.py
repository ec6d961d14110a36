"""Tools that live in MCP servers. Only `connection` and `remote` import the SDK, and only once a server is set."""
