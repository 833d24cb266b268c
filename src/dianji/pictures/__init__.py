"""Pictures and stickers: reading them, keeping them and serving them."""
