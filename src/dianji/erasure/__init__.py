"""Trash, erase, and what goes with each."""
