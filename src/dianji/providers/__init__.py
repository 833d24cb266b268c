"""Chat models, their keys and the outbound guard."""
