"""Stores what features hand it to be found, and keeps live indexes fresh."""
