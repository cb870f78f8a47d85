"""The guessing game's scoreboard: profiles, rounds and ranks in one SQLite file."""
