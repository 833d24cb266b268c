"""The ways in: set-up, sign-in links and opening on a phone."""
