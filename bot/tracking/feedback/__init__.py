"""What did the game answer? One module for each kind of evidence."""
