"""A designer's changes to levels: the edits, candidates for a place, and moves."""
