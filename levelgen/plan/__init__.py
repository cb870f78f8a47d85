"""Chooses each level's dial and words, and spaces their reuse."""
