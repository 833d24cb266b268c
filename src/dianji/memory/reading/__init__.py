"""The text rules of memory: from words to claims, and from claims to keys. No database."""
