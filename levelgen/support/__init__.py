"""Plumbing that knows nothing of word games: files, locks, the compiler, randomness, progress."""
