"""From an export back into the database: checked whole, staged out of sight, then shown."""
