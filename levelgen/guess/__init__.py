"""Plans the guessing game's answers and daily words."""
