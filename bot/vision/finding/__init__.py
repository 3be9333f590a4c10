"""Which grids in a picture are boards, and where each ends."""
