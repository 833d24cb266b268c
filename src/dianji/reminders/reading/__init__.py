"""Reads requests for reminders, and markers, by rule. No database."""
