"""The ACP client: carrying out runs, in agents' processes."""
