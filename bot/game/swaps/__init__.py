"""The best words on a board with blanks, or on which some tiles may be swapped for other letters."""
