"""Reads a pack back, ours or not: check, diff, report."""
