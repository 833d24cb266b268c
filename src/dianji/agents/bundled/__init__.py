"""The agent that comes with Dianji. It runs as a process of its own.

It uses the standard library alone: the ACP and MCP packages would add a second to each start.
"""
