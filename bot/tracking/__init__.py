"""What the screen says: where the board is, and what the game answered."""
