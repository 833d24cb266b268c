"""Receives uploads, and keeps them while they are previewed and imported."""
