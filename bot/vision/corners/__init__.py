"""What stands in the corners of tiles, and the game and language that it shows."""
