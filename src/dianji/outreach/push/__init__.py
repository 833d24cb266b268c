"""Telling a closed phone that a companion has written."""
