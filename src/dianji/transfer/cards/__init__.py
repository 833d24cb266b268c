"""Character cards and lorebooks: reading them, bringing them in, and writing them again."""
