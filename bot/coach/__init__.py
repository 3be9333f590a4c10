"""The coach: a page that shows a player the words of a board."""
