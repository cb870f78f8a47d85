"""Judges a built pack, ours or not: check, diff and report."""
