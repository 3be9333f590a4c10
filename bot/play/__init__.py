"""A live round: wait for the board, drag its words, and watch each one arrive."""
