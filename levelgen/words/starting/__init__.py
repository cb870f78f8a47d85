"""Drafts a new language from a dictionary or a list: its alphabet, scores and families."""
