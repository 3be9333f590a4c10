"""What the practice game and the coach share: the server, and the board that their pages draw."""
