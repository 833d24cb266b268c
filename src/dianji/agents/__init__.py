"""Threads and runs with ACP agents."""
