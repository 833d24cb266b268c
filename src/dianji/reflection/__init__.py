"""One model call after a sitting: what the markers missed, relations, and a diary entry."""
