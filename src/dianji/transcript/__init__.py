"""A chat as the user reads it: bubbles in full, search, the calendar and what is unread."""
