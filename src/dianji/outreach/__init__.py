"""Writing first: check-ins, the delivery of reminders, and push."""
