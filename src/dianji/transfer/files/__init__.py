"""Opening an upload as bytes, text, JSON, a table or a zip, within the limits."""
