"""Boards, rules, languages and the solver. Nothing here knows of screens."""
