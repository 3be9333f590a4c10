"""Word lists, their compiled tries and the user's own words."""
