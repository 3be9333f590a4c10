"""Enter one word, and answer whether it arrived."""
