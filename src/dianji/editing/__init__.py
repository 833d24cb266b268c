"""Quick edit."""
