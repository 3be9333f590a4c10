"""Where is the board, and is it safe to press?"""
