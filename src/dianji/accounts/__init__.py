"""Sign-in, tokens and rate limits."""
