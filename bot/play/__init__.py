"""A round: look, choose, enter, note."""
