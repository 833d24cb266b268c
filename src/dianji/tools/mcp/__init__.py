"""The tools for MCP clients, at /mcp/."""
