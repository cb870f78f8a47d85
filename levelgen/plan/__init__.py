"""Chooses each level's dial and words, spaces their reuse, and keeps released levels."""
