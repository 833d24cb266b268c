"""What a companion recalls."""
