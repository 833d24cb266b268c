"""The guarded executor, and its MCP face."""
