"""Messages, and searching them."""
