"""How an account has made the phone its own: theme, avatars, backgrounds, status, kaomoji."""
