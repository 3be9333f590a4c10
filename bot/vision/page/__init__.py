"""What stands around a board: numbers, buttons and their labels."""
