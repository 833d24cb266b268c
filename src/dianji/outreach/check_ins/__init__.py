"""Check-ins: when a companion may write first, and about what."""
