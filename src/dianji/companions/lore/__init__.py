"""Lore: entries about a character's world, sent to the model when the chat calls for them."""
